#include "inspect/diagnosis.h"
#include "inspect/json.h"

static const char *const runs_keys[] = {"native", "ptx", "no"};

// These write into an object that is open.
static void write_driver(Json *json, unsigned cuda) {
    const CudaRelease *release = cuda ? cuda_release_at_least(cuda) : NULL;
    json_string(json, "lowest_driver", release ? release->driver : NULL);
    json_string(json, "lowest_cuda",
                release ? cuda_version_name(json->arena, release->cuda) : NULL);
}

static void write_verdict_fields(Json *json, Verdict verdict) {
    json_string(json, "runs", runs_keys[verdict.runs]);
    write_driver(json, verdict.lowest_cuda);
    json_string(json, "reason", verdict.reason);
    json_string(json, "fix", verdict.fix);
    json_string(json, "flags", verdict.flags);
}

static void write_arch_fields(Json *json, const Arch *arch) {
    json_string(json, "arch", sm_name(json->arena, arch->number));
    json_string(json, "generation", arch->generation);
}

static void write_verdict(Json *json, const char *key, const Arch *arch, Verdict verdict) {
    json_open(json, key, '{');
    if (arch) write_arch_fields(json, arch);
    write_verdict_fields(json, verdict);
    json_close(json, '}');
}

static void write_file_fields(Json *json, const Diagnosis *diagnosis) {
    json_string(json, "file", diagnosis->inventory->path);
    json_string(json, "format", diagnosis->inventory->format);
    json_open(json, "gpus", '[');
    vec_each (gpu, &diagnosis->gpus) write_verdict(json, NULL, gpu.arch, gpu.verdict);
    json_close(json, ']');
    if (!diagnosis->gpus.count) return;
    write_verdict(json, "later_gpus", NULL, diagnosis->later_gpus);
    write_verdict(json, "cpu", NULL, diagnosis->cpu);
    write_verdict(json, "verdict", diagnosis->card, diagnosis->verdict);
}

static void write_card(Json *json, const Arch *card) {
    json_open(json, "card", '{');
    write_arch_fields(json, card);
    write_driver(json, card->first_cuda);
    json_string(json, "last_driver",
                card->last_driver ? arena_format(json->arena, "%u", card->last_driver) : NULL);
    json_string(json, "last_cuda",
                card->last_cuda ? cuda_version_name(json->arena, card->last_cuda) : NULL);
    json_close(json, '}');
}

// An array with an object for each item, whose fields the statements write.
#define WRITE_ARRAY(key, item, items, ...)                                                         \
    json_open(json, key, '[');                                                                     \
    vec_each (item, items) {                                                                       \
        json_open(json, NULL, '{');                                                                \
        __VA_ARGS__;                                                                               \
        json_close(json, '}');                                                                     \
    }                                                                                              \
    json_close(json, ']')

static void write_machine(Json *json, const Machine *machine) {
    Arena *arena = json->arena;
    json_open(json, "machine", '{');
    json_string(json, "device", !machine->devices.count ? NULL : machine->uses_cpu ? "cpu" : "gpu");
    json_string(json, "reason", machine->reason);
    json_string(json, "kernel_driver", machine->kernel_driver);
    json_string(json, "driver_library", machine->driver_library);
    json_string(json, "driver_cuda",
                machine->cuda ? cuda_version_name(arena, machine->cuda) : NULL);
    json_string(json, "cuda_visible_devices", machine->visible_devices);
    WRITE_ARRAY("cards", card, &machine->cards, {
        json_string(json, "address", card.address);
        json_string(json, "driver", card.driver);
    });
    WRITE_ARRAY("nodes", node, &machine->nodes, {
        json_string(json, "path", node.path);
        json_string(json, "mode", arena_format(arena, "%04o", node.mode));
        json_string(json, "group", node.group);
        json_bool(json, "usable", node.is_usable);
    });
    WRITE_ARRAY("devices", device, &machine->devices, {
        json_string(json, "name", device.name);
        json_string(json, "arch", sm_name(arena, device.architecture));
        json_bool(json, "watchdog", device.has_watchdog);
    });
    WRITE_ARRAY("findings", finding, &machine->findings, {
        json_string(json, "problem", finding.problem);
        json_string(json, "fix", finding.fix);
    });
    json_close(json, '}');
}

void diagnosis_write_json(Command *command, const Diagnosis *diagnosis) {
    Json json = {command->arena, &command->report};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", diagnosis->verdict.runs != RUNS_NOT);
    if (diagnosis->inventory) write_file_fields(&json, diagnosis);
    if (diagnosis->card) write_card(&json, diagnosis->card);
    if (diagnosis->machine) write_machine(&json, diagnosis->machine);
    json_close(&json, '}');
}
