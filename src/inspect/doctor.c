// anywarp doctor: says whether this machine, or a given GPU, can run a file, and what to do if not.
#include <stdlib.h>

#include "cc/cc.h"
#include "cc/toolkit.h"
#include "compat/prepare.h"
#include "inspect/command.h"
#include "inspect/commands.h"
#include "inspect/diagnosis.h"

static const char help[] =
    "Usage: anywarp doctor [OPTION]... [FILE]\n\n"
    "With a file, says which GPUs run it, with which driver, and which flags mend a gap.\n"
    "Without one, examines this machine. Exits with 1 if the answer is no.\n\n"
    "  --arch sm_NN      answer for this GPU instead of this machine\n"
    "  --driver VERSION  and for this driver, such as 535.54, or its CUDA release, such as 12.2\n"
    "  --json            write the answer as JSON\n";

// Stands for the architectures that the table does not have yet.
enum { A_LATER_CARD = 990 };

static const Arch *read_architecture(Arena *arena, const char *text) {
    const Arch *arch = arch_find_by_name(text);
    if (!arch)
        arena_fail(arena, ERROR_INVALID_VALUE,
                   "--arch takes a GPU's architecture, from sm_10 to sm_121, not '%s'", text);
    return arch;
}

static unsigned read_driver(Arena *arena, const char *text) {
    char *rest;
    unsigned long major = strtoul(text, &rest, 10);
    unsigned long minor = *rest == '.' ? strtoul(rest + 1, NULL, 10) : 0;
    bool is_branch = major >= 100;
    if (text[strspn(text, "0123456789.")] || major < 1 || major > 9999 || (!is_branch && minor > 9))
        arena_fail(arena, ERROR_INVALID_VALUE,
                   "--driver takes a version such as 535.54 or 12.2, not '%s'", text);
    return is_branch ? cuda_release_for_driver((unsigned)major)->cuda
                     : (unsigned)(1000 * major + 10 * minor);
}

// A program built with NVIDIA's toolkit must also let us take the place of its runtime.
static Verdict verdict_with_runtime(Arena *arena, const Inventory *inventory) {
    Verdict verdict = verdict_for_cpu(arena, inventory);
    Error error;
    if (verdict.runs == RUNS_NOT || !inventory->is_executable ||
        compat_prepare(toolkit_root(arena), inventory->path, &error))
        return verdict;
    size_t length = strlen(error.message);
    return (Verdict){
        .runs = RUNS_NOT,
        .brief = "its CUDA runtime cannot be replaced",
        .reason = arena_string(arena, error.message, length - ends_with(error.message, ".")),
    };
}

static void judge_everywhere(Arena *arena, Diagnosis *diagnosis) {
    const Inventory *inventory = diagnosis->inventory;
    size_t count;
    const Arch *table = arch_table(&count);
    for (size_t i = 0; i < count; i++)
        vec_push(arena, &diagnosis->gpus,
                 (GpuVerdict){&table[i], verdict_for_gpu(arena, inventory, table[i].number,
                                                         diagnosis->driver)});
    diagnosis->later_gpus = verdict_for_gpu(arena, inventory, A_LATER_CARD, 0);
    diagnosis->cpu = verdict_with_runtime(arena, inventory);
}

static void judge_on_machine(Arena *arena, Diagnosis *diagnosis) {
    const Machine *machine = diagnosis->machine;
    const Inventory *inventory = diagnosis->inventory;
    diagnosis->target = "this machine";
    if (!machine->devices.count) {
        diagnosis->verdict = (Verdict){RUNS_NOT, .reason = machine->reason};
        return;
    }
    if (!inventory) return;
    MachineDevice device = machine->devices.at[0];
    diagnosis->target = machine->uses_cpu ? "this machine's CPU"
                                          : arena_format(arena, "this machine's %s (sm_%u)",
                                                         device.name, device.architecture);
    unsigned driver = diagnosis->driver ? diagnosis->driver : machine->cuda;
    diagnosis->verdict = machine->uses_cpu
                             ? diagnosis->cpu
                             : verdict_for_gpu(arena, inventory, device.architecture, driver);
}

static void doctor(Command *command) {
    Arena *arena = command->arena;
    Diagnosis diagnosis = {0};
    while (command_has_option(command)) {
        const char *value;
        if ((value = command_take_value(command, "--arch")))
            diagnosis.card = read_architecture(arena, value);
        else if ((value = command_take_value(command, "--driver")))
            diagnosis.driver = read_driver(arena, value);
        else
            command_refuse_option(command);
    }
    if (diagnosis.driver && !command->file)
        arena_fail(arena, ERROR_INVALID_VALUE, "--driver needs a file to examine");

    Inventory inventory;
    Machine machine = {0};
    if (command->file) {
        inventory = inventory_read(arena, command->file);
        diagnosis.inventory = &inventory;
    }
    // Before the file is judged, which changes the library path in which the driver is sought.
    if (!diagnosis.card) {
        machine_read_system(arena, &machine, "");
        machine_ask_driver(arena, &machine);
        diagnosis.machine = &machine;
    }
    if (command->file && inventory.units.count) judge_everywhere(arena, &diagnosis);
    if (diagnosis.card) {
        const Arch *card = diagnosis.card;
        diagnosis.target = arena_format(arena, "sm_%u (%s)", card->number, card->generation);
        if (command->file)
            diagnosis.verdict = verdict_for_gpu(arena, &inventory, card->number, diagnosis.driver);
    } else {
        judge_on_machine(arena, &diagnosis);
    }
    (command->json ? diagnosis_write_json : diagnosis_write_text)(command, &diagnosis);
    command->status = diagnosis.verdict.runs == RUNS_NOT ? STATUS_FAILED : 0;
}

int doctor_main(char **arguments) { return command_run("doctor", help, arguments, doctor); }
