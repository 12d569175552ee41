#include "inspect/diagnosis.h"

static const char *const runs_words[] = {"natively", "through PTX", "no"};

static void write_row(Command *command, const char *generation, const char *arch, Verdict verdict,
                      bool shows_driver) {
    const char *detail = "";
    if (verdict.runs == RUNS_NOT)
        detail = printable(command->arena, verdict.brief);
    else if (shows_driver)
        detail = describe_driver(command->arena, verdict.lowest_cuda);
    say(command, "  %-10s %-7s %-*s%s\n", generation, arch, *detail ? 13 : 0,
        runs_words[verdict.runs], detail);
}

static void write_table(Command *command, const Diagnosis *diagnosis) {
    say(command, "\n  %-18s %-13s%s\n", "GPU", "runs", "lowest driver, or what is missing");
    vec_each (gpu, &diagnosis->gpus)
        write_row(command, gpu.arch->generation, sm_name(command->arena, gpu.arch->number),
                  gpu.verdict, true);
    write_row(command, "later GPUs", "", diagnosis->later_gpus, false);
    write_row(command, "the CPU", "", diagnosis->cpu, false);
    say(command, "\n");
}

static void write_verdict(Command *command, const Diagnosis *diagnosis) {
    Arena *arena = command->arena;
    Verdict verdict = diagnosis->verdict;
    if (verdict.runs != RUNS_NOT) {
        say(command, "It runs on %s, %s", diagnosis->target, runs_words[verdict.runs]);
        if (verdict.lowest_cuda)
            say(command, ", from driver %s", describe_driver(arena, verdict.lowest_cuda));
        say(command, ".\n");
        return;
    }
    say(command, "It does not run on %s: %s.\n", diagnosis->target,
        printable(arena, verdict.reason));
    if (verdict.error) say(command, "CUDA would say: \"%s\".\n", verdict.error);
    if (verdict.fix) say(command, "Fix: %s.\n", printable(arena, verdict.fix));
    if (diagnosis->machine && !diagnosis->machine->uses_cpu && diagnosis->cpu.runs != RUNS_NOT)
        say(command, "As it is, it runs on the CPU with `anywarp run --device cpu`.\n");
}

static void write_file_report(Command *command, const Diagnosis *diagnosis) {
    const Inventory *inventory = diagnosis->inventory;
    say(command, "%s: %s with ", printable(command->arena, inventory->path), inventory->format);
    if (!inventory->units.count) {
        say(command,
            "no device code of its own.\nIf it uses CUDA, examine the libraries it loads.\n");
        if (diagnosis->verdict.runs == RUNS_NOT) write_verdict(command, diagnosis);
        return;
    }
    say(command, "%s\n", describe_contents(command->arena, inventory, NULL));
    write_table(command, diagnosis);
    write_verdict(command, diagnosis);
}

static void write_card(Command *command, const Diagnosis *diagnosis) {
    Arena *arena = command->arena;
    const Arch *card = diagnosis->card;
    say(command, "%s, such as the %s\n", diagnosis->target, card->card);
    say(command, "  first driver  %s\n", describe_driver(arena, card->first_cuda));
    if (card->last_driver) say(command, "  last driver   the %u series\n", card->last_driver);
    if (card->last_cuda)
        say(command, "  last nvcc     CUDA %s\n", cuda_version_name(arena, card->last_cuda));
    say(command, "`anywarp run --arch sm_%u` imitates it on the CPU.\n", card->number);
}

static void write_item(Command *command, const char *label, const char *text) {
    say(command, "%-22s%s\n", label, printable(command->arena, text));
}

static void write_machine(Command *command, const Machine *machine) {
    Arena *arena = command->arena;
    if (!machine->cards.count) write_item(command, "NVIDIA card", "none seen on the PCI bus");
    vec_each (card, &machine->cards)
        write_item(
            command, "NVIDIA card",
            arena_format(arena, "%s, driver %s", card.address, card.driver ? card.driver : "none"));
    write_item(command, "Kernel driver",
               machine->kernel_driver ? machine->kernel_driver : "not loaded");
    if (machine->driver_library)
        write_item(command, "Driver library",
                   arena_format(arena, "%s, for CUDA %s and PTX up to %s", machine->driver_library,
                                cuda_version_name(arena, machine->cuda),
                                ptx_version_name(arena, cuda_release_at_most(machine->cuda)->ptx)));
    if (!machine->nodes.count) write_item(command, "Device nodes", "none");
    vec_each (node, &machine->nodes)
        write_item(command, node_index ? "" : "Device nodes",
                   arena_format(arena, "%s, mode %04o, group %s%s", node.path, node.mode,
                                node.group, node.is_usable ? "" : ", no access"));
    write_item(command, "CUDA_VISIBLE_DEVICES",
               machine->visible_devices ? arena_format(arena, "'%s'", machine->visible_devices)
                                        : "not set");
    vec_each (device, &machine->devices)
        write_item(command, arena_format(arena, "Device %u", device_index),
                   arena_format(arena, "%s, sm_%u, %s watchdog", device.name, device.architecture,
                                device.has_watchdog ? "with a" : "no"));
    const char *choice = machine->uses_cpu ? "uses the CPU" : "uses the GPU";
    say(command, "\nAnywarp %s: %s.\n", machine->devices.count ? choice : "has no device",
        printable(arena, machine->reason));
}

void diagnosis_write_text(Command *command, const Diagnosis *diagnosis) {
    if (diagnosis->inventory)
        write_file_report(command, diagnosis);
    else if (diagnosis->card)
        write_card(command, diagnosis);
    else
        write_machine(command, diagnosis->machine);
    if (diagnosis->machine)
        vec_each (finding, &diagnosis->machine->findings)
            say(command, "\nProblem: %s.\nFix: %s.\n", printable(command->arena, finding.problem),
                finding.fix);
}
