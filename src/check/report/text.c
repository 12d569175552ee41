// The report for a terminal.
#include "check/report/report.h"
#include "inspect/command.h"

static void format_place(Arena *arena, Text *text, Place place) {
    const Site *site = place.site;
    text_format(arena, text, "  %s at ", site->deed);
    if (place.file)
        text_format(arena, text, "%s:%u", printable(arena, place.file), place.line);
    else if (*site->kernel)
        text_format(arena, text, "line %u of the PTX", site->ptx_line);
    else
        text_format(arena, text, "%s+0x%llx", printable(arena, site->frames[0].object),
                    (unsigned long long)site->frames[0].address);
    if (*site->kernel)
        text_format(arena, text, " in %s, block (%u,%u,%u), thread (%u,%u,%u)",
                    printable(arena, site->kernel), site->block[0], site->block[1], site->block[2],
                    site->thread[0], site->thread[1], site->thread[2]);
    text_format(arena, text, "\n");
    if (place.source) text_format(arena, text, "      %s\n", printable(arena, place.source));
}

void findings_as_text(const Report *report, Text *text) {
    Arena *arena = report->arena;
    bool lacks_lines = false;
    vec_each (entry, &report->entries) {
        text_format(arena, text, "\n%s: %s", kind_names[entry->kind],
                    printable(arena, entry->message));
        if (entry->count > 1)
            text_format(arena, text, " (%llu times)", (unsigned long long)entry->count);
        text_format(arena, text, "\n");
        for (const Place *place = entry->places; place < entry->places + ROLE_COUNT; place++) {
            if (place->site) format_place(arena, text, *place);
            lacks_lines |= place->site && !place->file;
        }
    }
    const uint32_t count = report->entries.count;
    if (count)
        text_format(arena, text, "\nanywarp: %u finding%s", count, count == 1 ? "" : "s");
    else
        text_format(arena, text, "anywarp: no findings");
    if (report->suppressed) text_format(arena, text, " (%u suppressed)", report->suppressed);
    if (report->is_cut_short) text_format(arena, text, "; there was no room for later ones");
    if (lacks_lines) text_format(arena, text, "; build with -lineinfo -g to see source lines");
    text_format(arena, text, "\n");
}
