// --html: one page, with no script and nothing to fetch.
#include "prof/report/formats.h"

enum { MOST_BARS = 20000, MOST_LEVELS = 16, CONTEXT_LINES = 3, ZOOM_STEPS = 4, TICKS = 10 };

#define print(...) text_format(profile->arena, out, __VA_ARGS__)
#define escaped(text) escape(profile->arena, text)

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy"
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=viewport content=\"width=device-width\">\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:75em;margin:2em auto;padding:0 1em}\n"
    "h1{font-size:1.5em}h2{font-size:1.15em;margin:2em 0 .5em}h1,h2{overflow-wrap:anywhere}\n"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.1em .7em;text-align:right;white-space:nowrap;vertical-align:top}\n"
    "th{border-bottom:1px solid #8886}\n"
    "th:last-child,td:last-child{text-align:left;white-space:normal;overflow-wrap:anywhere}\n"
    ".source{width:100%;font:13px/1.4 ui-monospace,monospace;margin:.8em 0;tab-size:4}\n"
    ".source td:last-child{white-space:pre-wrap;width:100%}\n"
    ".source caption{text-align:left;font-weight:bold;padding:.3em 0}\n"
    ".source td:first-child{color:#888}\n"
    ".advice{font:14px/1.4 system-ui,sans-serif;border-left:3px solid #d9480f;margin:.3em 0;"
    "padding-left:.6em}\n"
    ".scroll{overflow-x:auto;border:1px solid #8886;margin-top:.5em}\n"
    ".track{position:relative;overflow:hidden;border-bottom:1px solid #8883}\n"
    ".label{position:sticky;left:0;width:max-content;padding:0 .4em;font-size:12px}\n"
    ".track>*{position:absolute;height:20px;min-width:2px;font-size:12px;line-height:20px;"
    "overflow:hidden;white-space:nowrap;text-indent:4px;box-shadow:inset 1px 0 #8888}\n"
    ".track>a{color:#fff;text-decoration:none}\n"
    ".kernel{background:#1864ab}.copy{background:#2b8a3e}.call{background:#862e9c}\n"
    ".range,.mark{background:#5c636a}\n"
    "#zoom1:checked~div>div{width:1000%}#zoom2:checked~div>div{width:10000%}\n"
    "#zoom3:checked~div>div{width:100000%}\n"
    "</style>\n";

static const char *escape(Arena *arena, const char *text) {
    Text safe = {0};
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            text_format(arena, &safe, "&%s;",
                        *text == '&'   ? "amp"
                        : *text == '<' ? "lt"
                        : *text == '>' ? "gt"
                        : *text == '"' ? "quot"
                                       : "#39");
        else if (*text != '\r')
            text_append(arena, &safe, text, 1);
    }
    return text_string(safe);
}

static void print_table(const Profile *profile, Text *out) {
    print("<h2>%s</h2>\n<table>\n<tr>", escaped(times_heading(profile)));
    for (unsigned i = 0; i < TABLE_COLUMNS; i++) print("<th>%s", table_headings[i]);
    vec_each (summary, &profile->summaries) {
        const char *cells[TABLE_COLUMNS];
        table_row(profile, summary, cells);
        print("\n<tr>");
        for (unsigned i = 0; i + 1 < TABLE_COLUMNS; i++) print("<td>%s", cells[i]);
        if (summary->lines.count)
            print("<td><a href=\"#%s\">%s</a>", escaped(summary->symbol), escaped(summary->name));
        else
            print("<td>%s", escaped(summary->name));
    }
    print("\n</table>\n");
}

// Bars that overlap, as nested ranges do, go one below another.
static void print_track(const Profile *profile, Text *out, const Track *track, uint32_t shown,
                        uint64_t span_ns) {
    uint64_t busy_until[MOST_LEVELS] = {0};
    unsigned levels = 1;
    Text bars = {0};
    vec_each (activity, &profile->activities) {
        if (activity_index == shown) break;
        if (activity.track != track) continue;
        unsigned level = 0;
        while (level + 1 < MOST_LEVELS && busy_until[level] > activity.start_ns) level++;
        busy_until[level] = activity.start_ns + activity.duration_ns;
        if (level == levels) levels++;
        const char *name = escaped(activity.name);
        text_format(profile->arena, &bars,
                    "<a class=%s style=\"left:%.6f%%;width:%.6f%%;top:%upx\" "
                    "title=\"%s: %s, at %s\">%s</a>\n",
                    kind_name(activity.record->kind),
                    100 * (double)activity.start_ns / (double)span_ns,
                    100 * (double)activity.duration_ns / (double)span_ns, 22 * level, name,
                    duration_text(profile->arena, activity.duration_ns),
                    duration_text(profile->arena, activity.start_ns), name);
    }
    print("<div class=label>%s</div>\n<div class=track style=\"height:%upx\">\n%s</div>\n",
          escaped(track->name), 22 * levels + 2, text_string(bars));
}

static void print_timeline(const Profile *profile, Text *out) {
    const uint32_t count = profile->activities.count, shown = count < MOST_BARS ? count : MOST_BARS;
    const uint64_t span_ns = profile->span_ns + profile->span_ns / 100 + 1;
    print("<h2>Timeline</h2>\n<section>Zoom\n");
    for (unsigned step = 0, zoom = 1; step < ZOOM_STEPS; step++, zoom *= 10)
        print("<input type=radio name=zoom id=zoom%u%s><label for=zoom%u>%u&times;</label>\n", step,
              step ? "" : " checked", step, zoom);
    print("<div class=scroll><div>\n<div class=track style=\"height:20px\">\n");
    for (unsigned tick = 0; tick < TICKS; tick++)
        print("<span style=\"left:%u%%\">%s</span>\n", 100 * tick / TICKS,
              duration_text(profile->arena, span_ns * tick / TICKS));
    print("</div>\n");
    vec_each (track, &profile->tracks) print_track(profile, out, track, shown, span_ns);
    print("</div></div>\n</section>\n");
    if (shown < count) print("<p>These are the first %u of %u; --trace has all.\n", shown, count);
}

static void print_advice(const Profile *profile, Text *out, const Summary *kernel,
                         const Line *line) {
    vec_each (advice, &kernel->advice)
        if (advice.line == line)
            print("<div class=advice><b>%s.</b> %s</div>", escaped(advice.finding),
                  escaped(advice.remedy));
}

// The lines without a cost in [first, end).
static void print_context(const Profile *profile, Text *out, const Words *source, uint32_t first,
                          uint32_t end) {
    for (uint32_t number = first; number < end && number <= source->count; number++)
        print("<tr><td>%u<td><td><td><td><td>%s</tr>\n", number, escaped(source->at[number - 1]));
}

static bool in_one_file(const Line *a, const Line *b) {
    return a->file && b->file ? strcmp(a->file, b->file) == 0 : a->file == b->file;
}

static void print_source(Profile *profile, Text *out, const Summary *kernel) {
    uint64_t total = 0, most = 0;
    vec_each (line, &kernel->lines) {
        total += line_cost(line);
        if (line_cost(line) > most) most = line_cost(line);
    }
    uint32_t next = 1; // the first line not yet shown
    vec_each (line, &kernel->lines) {
        const Words *source = line->file ? profile_source(profile, line->file) : &(Words){0};
        const bool is_first = !line_index || !in_one_file(kernel->lines.at[line_index - 1], line);
        const Line *after =
            line_index + 1 < kernel->lines.count ? kernel->lines.at[line_index + 1] : NULL;
        const bool is_last = !after || !in_one_file(line, after);
        if (is_first) {
            print("<table class=source><caption>%s</caption>\n"
                  "<tr><th>Line<th>Cost<th>Instructions<th>Sectors<th>Conflicts<th></tr>\n",
                  line->file ? escaped(line->file) : "PTX (build with -lineinfo for the source)");
            next = 1;
        }
        if (line->number > next + CONTEXT_LINES) {
            if (!is_first && source->count) print("<tr><td>&vellip;<td colspan=5></tr>\n");
            next = line->number - CONTEXT_LINES;
        }
        print_context(profile, out, source, next, line->number);

        const Counters *c = &line->counters;
        const double cost = (double)line_cost(line);
        print("<tr style=\"background:rgba(255,110,0,%.2f)\"><td>%u<td>%.1f%%<td>%llu<td>%llu"
              "<td>%llu<td>%s",
              0.5 * cost / (double)most, line->number, 100 * cost / (double)total,
              (unsigned long long)c->inst_executed,
              (unsigned long long)c->gld_sectors + c->gst_sectors,
              (unsigned long long)c->shared_ld_conflicts + c->shared_st_conflicts,
              line->number - 1 < source->count ? escaped(source->at[line->number - 1]) : "");
        print_advice(profile, out, kernel, line);
        print("</tr>\n");

        next = line->number + 1 + CONTEXT_LINES;
        if (!is_last && after->number < next) next = after->number;
        print_context(profile, out, source, line->number + 1, next);
        if (is_last) print("</table>\n");
    }
}

static void print_kernel(Profile *profile, Text *out, const Summary *kernel) {
    print("<h2 id=\"%s\">%s</h2>\n", escaped(kernel->symbol), escaped(kernel->name));
    print_advice(profile, out, kernel, NULL);
    print_source(profile, out, kernel);
    print("<details><summary>Counters</summary>\n<table>\n");
#define COUNTER(name, meaning)                                                                     \
    print("<tr><td>" #name "<td>%llu<td>" meaning "\n", (unsigned long long)kernel->counters.name);
#include "prof/counters.def"
    print("</table></details>\n");
}

void format_html(Profile *profile, Text *out) {
    const char *command = escaped(profile->command);
    print("%s<title>Profile of %s</title>\n<h1>Profile of %s</h1>\n", head, command, command);
    print_table(profile, out);
    if (profile->has_times) print_timeline(profile, out);
    vec_each (summary, &profile->summaries)
        if (summary->lines.count) print_kernel(profile, out, summary);
}
