// Judges a kernel's access against the shadows of its words.
#include <string.h>

#include "check/watch/order.h"
#include "check/watch/placement.h"

typedef struct Access {
    const Event *event;
    const Target *target;
    uint64_t first_live_block; // stamps of lower ones are ordered
    uint32_t lane;
    uint64_t address; // in the space
    Stamp stamp;
} Access;

static const char *deed_of(Stamp stamp) {
    if (stamp.is_strong) return stamp.writes ? "atomic or volatile write" : "volatile read";
    return stamp.writes ? "write" : "read";
}

static const char *relation_to(const Access *access, Stamp other, const Work *work) {
    if (work != &access->event->run->work) return "in another stream";
    if (other.block != access->stamp.block) return "in another block";
    return other.thread / WARP_SIZE == access->stamp.thread / WARP_SIZE ? "in the same warp"
                                                                        : "in another warp";
}

static void publish_race(Finding *finding, const Access *access, Kind kind, const char *relation) {
    uint64_t offset = access->address;
    describe_target(finding, access->event, access->target, &offset);
    finding_publish(finding, kind, "%s %u-byte %s at offset %llu of %s races with an earlier %s %s",
                    article_for(event_bytes(access->event)), event_bytes(access->event),
                    event_deed(access->event), (unsigned long long)offset, finding->memory,
                    finding->sites[ROLE_OTHER].deed, relation);
}

// In a debug build the compiler cannot tell which plain load starts a compare-and-swap loop.
static bool may_be_first_guess(const Kernel *kernel, Stamp read, Stamp update) {
    if (!kernel->module->ptx->debug || read.writes || !update.is_strong) return false;
    const PtxInstruction *in = instruction_at(kernel, update.line);
    return in && ptx_has(in, PTX_MOD_CAS);
}

static void report_race(const Access *access, Stamp other) {
    const Event *event = access->event;
    const Kind kind = access->target->space == SPACE_SHARED ? KIND_SHARED_RACE : KIND_GLOBAL_RACE;
    const Work *work = &event->run->work;
    if (other.block - work->first_block >= work->block_count) work = history_launch_of(other.block);
    if (may_be_first_guess(work->kernel, access->stamp, other) ||
        may_be_first_guess(event->run->work.kernel, other, access->stamp))
        return;
    Finding *finding = event_finding(event, access->lane, kind, event_deed(event), other.line);
    if (!finding) return;
    describe_actor(&finding->sites[ROLE_OTHER], deed_of(other),
                   (Actor){work->kernel, work->grid, work->block, other.block - work->first_block,
                           other.thread, other.line});
    publish_race(finding, access, kind, relation_to(access, other, work));
}

static inline bool is_concurrent(const Access *access, Stamp other) {
    if (other.block < access->first_live_block) return false;
    if (other.block == access->stamp.block &&
        (other.thread == access->stamp.thread || other.clock < access->event->block->barrier))
        return false;
    const Run *run = access->event->run;
    if (other.block != access->stamp.block && !run->releases &&
        other.block - run->work.first_block < run->work.block_count)
        return true;
    return !happens_before(access->event, access->lane, other);
}

static uint32_t bits_of(unsigned bytes) {
    return (bytes * 0x00204081U & 0x01010101U) * 0xff; // spreads four bits over four bytes
}

static uint32_t *recent_store(ThreadState *thread, const Cell *cell) {
    return &thread->stored[(uintptr_t)cell / sizeof *cell % RECENT_STORES];
}

static void write_cell(const Access *access, Cell *cell, uint32_t value) {
    Stamp stamp = access->stamp;
    const Stamp last = cell->write;
    const bool overlaps = last.bytes & stamp.bytes;
    if (overlaps && last.block >= access->first_live_block) {
        const bool is_same = !((cell->value ^ value) & bits_of(last.bytes & stamp.bytes));
        const bool is_unordered = is_concurrent(access, last);
        if (is_unordered && !is_same) report_race(access, last);
        stamp.is_repeated =
            is_same && (is_unordered || (last.is_repeated && last.line == stamp.line));
    }
    for (unsigned i = 0; i < 2 && !stamp.is_repeated; i++)
        if (cell->others[i].bytes & stamp.bytes && is_concurrent(access, cell->others[i]))
            report_race(access, cell->others[i]);
    cell->value = (cell->value & ~bits_of(stamp.bytes)) | (value & bits_of(stamp.bytes));
    cell->write = stamp;
    *recent_store(&warp_state(access->event)->threads[access->lane], cell) =
        (uint32_t)(uintptr_t)cell;
}

// A read, or any strong access.
static void visit_cell(const Access *access, Cell *cell) {
    const Stamp stamp = access->stamp, last = cell->write;
    if (last.bytes & stamp.bytes && is_concurrent(access, last)) {
        // A thread that stored the common value itself reads that, whatever the order.
        const bool is_own = !stamp.writes && last.is_repeated &&
                            *recent_store(&warp_state(access->event)->threads[access->lane],
                                          cell) == (uint32_t)(uintptr_t)cell;
        if (!is_own) report_race(access, last);
    }
    for (unsigned i = 0; i < 2; i++) {
        const Stamp other = cell->others[i];
        if (!(other.writes || stamp.writes) || !(other.bytes & stamp.bytes)) continue;
        if (other.block < access->first_live_block) continue;
        const Work *work = &access->event->run->work;
        if (stamp.is_strong && other.is_strong) {
            if (access->event->code.used && other.block - work->first_block >= work->block_count)
                access->event->run->has_met_others = true;
        } else if (is_concurrent(access, other)) {
            report_race(access, other);
        }
    }
    cell->others[is_concurrent(access, cell->others[0])] = stamp;
}

static void check_written(const Access *access, const uint8_t *written) {
    const Event *event = access->event;
    const uint32_t bytes = event_bytes(event);
    // Copies carry padding along, so they count only if none of their bytes was written.
    const uint32_t unit = event->code.is_copied ? bytes : 1U << event->code.element_log;
    const bool takes_all = event->code.is_copied || event->code.event == CHECK_UPDATE;
    for (uint32_t at = 0; at < bytes; at += unit) {
        if (!takes_all && !(event->code.used >> (at / unit) & 1)) continue;
        bool any = false;
        for (uint32_t i = at + access->address % WORD_BYTES, end = i + unit; i < end; i++)
            any |= written[i / WORD_BYTES] >> i % WORD_BYTES & 1;
        if (any) continue;
        Finding *finding =
            event_finding(event, access->lane, KIND_UNINITIALIZED, event_deed(event), 0);
        if (!finding) return;
        uint64_t offset = access->address + at;
        describe_target(finding, event, access->target, &offset);
        finding_publish(finding, KIND_UNINITIALIZED,
                        "%s %u-byte %s at offset %llu of %s comes before any write to it",
                        article_for(unit), unit, event_deed(event), (unsigned long long)offset,
                        finding->memory);
        return;
    }
}

static void check_transfers(const Access *access) {
    vec_each (work, &access->event->run->transfers) {
        const bool is_written = access->address - work->to.start < work->to.size;
        const bool is_read = access->address - work->from.start < work->from.size;
        if (!is_written && !(is_read && access->stamp.writes)) continue;
        const Event *event = access->event;
        Finding *finding =
            event_finding(event, access->lane, KIND_GLOBAL_RACE, event_deed(event), 0);
        if (!finding) continue;
        describe_call(&finding->sites[ROLE_OTHER], "transfer", &work->call);
        publish_race(finding, access, KIND_GLOBAL_RACE, "in another stream");
    }
}

void note_concurrent_work(Run *run) {
    if (!run->work.first_block) history_add(&run->work);
    run->history_seen = history.count;
    run->ordered_below = run->work.first_block;
    run->transfers.count = 0;
    for (uint64_t i = 0; i < HISTORY_LENGTH && i < history.count; i++) {
        const Work *other = &history.works[i];
        if (work_follows(&run->work, other) || work_follows(other, &run->work)) continue;
        if (!other->kernel)
            vec_push(&run->arena, &run->transfers, other);
        else if (other->first_block < run->ordered_below)
            run->ordered_below = other->first_block;
    }
}

static void make_shadows(Run *run, Region *region) {
    if (!region->cells) region->cells = allocate_shadow(region_words(region), sizeof(Cell));
    if (!region->written) {
        region->written = allocate_shadow(region_words(region), 1);
        if (region->written && !region->tracks_writes)
            memset(region->written, 0xf, region_words(region));
    }
    if (!region->cells || !region->written)
        arena_fail(&run->arena, ERROR_OUT_OF_MEMORY,
                   "was ended, as the host has no memory to check it; try --only memory");
}

static void check_lane(Access *access, Cell *cells, uint8_t *written, bool tracks_writes) {
    const Event *event = access->event;
    const uint32_t bytes = event_bytes(event), shift = access->address % WORD_BYTES;
    const uint32_t words = (bytes + WORD_BYTES - 1) / WORD_BYTES;
    const uint32_t mask = bytes < WORD_BYTES ? ((1U << bytes) - 1) << shift : 0xf;
    access->stamp.bytes = mask;
    access->stamp.thread = event->warp->index * WARP_SIZE + access->lane;
    bool is_whole = true;
    for (uint32_t i = 0; i < words; i++) is_whole &= (written[i] & mask) == mask;
    const bool reads = event->code.event != CHECK_WRITE && !event->code.overwrites;
    if (!is_whole && tracks_writes && reads) check_written(access, written);
    for (uint32_t i = 0; i < words && access->stamp.writes; i++) written[i] |= mask;
    if (!can_stamp(event->block)) return;
    for (uint32_t i = 0; i < words; i++)
        if (access->stamp.writes && !access->stamp.is_strong)
            write_cell(access, &cells[i],
                       (uint32_t)(event->arguments[1 + i / 2][access->lane] >> i % 2 * 32)
                           << shift * 8);
        else
            visit_cell(access, &cells[i]);
}

// Built in registers: storing a bit field and then copying its struct stalls the processor.
static inline void put_stamp(Stamp *slot, const uint32_t *model, uint32_t thread) {
    const uint32_t words[] = {model[0], model[1] | thread << CLOCK_BITS, model[2]};
    _Static_assert(sizeof words == sizeof *slot,
                   "the thread follows the clock, in the second word");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        memcpy((uint32_t *)slot + i, &words[i], sizeof *words);
}

static inline bool is_settled(const Stamp *other, uint32_t block, uint32_t thread,
                              uint32_t first_live, uint32_t barrier) {
    return other->block < first_live ||
           (other->block == block && (other->clock < barrier || other->thread == thread));
}

// The usual case of check_lane: whole words that nothing unordered has written. Returns the lanes
// that are left.
static uint32_t check_quiet_lanes(const Access *access, Cell *cells, uint8_t *written,
                                  uint64_t first_word) {
    const Event *event = access->event;
    const uint32_t words = event_bytes(event) / WORD_BYTES, barrier = event->block->barrier;
    const uint32_t first_live = (uint32_t)access->first_live_block;
    const uint32_t first_thread = event->warp->index * WARP_SIZE;
    ThreadState *threads = warp_state(event)->threads;
    Stamp stamp = access->stamp;
    stamp.bytes = 0xf;
    uint32_t model[3];
    memcpy(model, &stamp, sizeof model);
    const uint32_t block = stamp.block;
    const bool writes = stamp.writes;
    uint32_t left = 0;
    for (uint32_t i = 0; i < words; i++)
        each_lane (lane, access->target->lanes & ~left) {
            const size_t word =
                (event->arguments[0][lane] - access->target->base) / WORD_BYTES - first_word + i;
            Cell *cell = &cells[word];
            const uint32_t thread = first_thread + lane;
            const bool is_first_free =
                is_settled(&cell->others[0], block, thread, first_live, barrier);
            const bool is_quiet =
                is_settled(&cell->write, block, thread, first_live, barrier) &&
                (is_first_free || !(writes || cell->others[0].writes)) &&
                (!(writes || cell->others[1].writes) ||
                 is_settled(&cell->others[1], block, thread, first_live, barrier));
            if (!is_quiet || (writes ? cell->write.is_repeated : written[word] != 0xf)) {
                left |= 1U << lane;
            } else if (writes) {
                put_stamp(&cell->write, model, thread);
                cell->value = (uint32_t)(event->arguments[1 + i / 2][lane] >> i % 2 * 32);
                written[word] = 0xf;
                *recent_store(&threads[lane], cell) = (uint32_t)(uintptr_t)cell;
            } else {
                put_stamp(&cell->others[!is_first_free], model, thread);
            }
        }
    return left;
}

// All release before any acquires, as the lanes of an atomic go in no set order.
static void synchronise(const Event *event, const Target *target) {
    const uint64_t *addresses = event->arguments[0];
    warp_state(event)->epoch++;
    const bool may_release = event->run->releases || event->block->fencing[SCOPE_BLOCK];
    each_lane (lane, event->code.event != CHECK_READ && may_release ? target->lanes : 0)
        order_release(event, lane, (addresses[lane] - target->base) & -(uint64_t)WORD_BYTES);
    if (event->code.event == CHECK_WRITE || !event->code.used) return;
    each_lane (lane, event->run->releases ? target->lanes : 0)
        for (uint32_t at = 0; at < event_bytes(event); at += WORD_BYTES)
            order_acquire(event, lane,
                          (addresses[lane] - target->base + at) & -(uint64_t)WORD_BYTES);

    const uint32_t lane = (uint32_t)__builtin_ctz(target->lanes);
    const Region *region = target->region;
    const uint64_t window =
        target->space == SPACE_SHARED ? (uintptr_t)event->warp->block->shared : 0;
    const bool host_can_write =
        region && (region->kind == CHECKED_SHAREABLE || region->kind == CHECKED_FOREIGN ||
                   (region->variable && region->variable->managed));
    note_poll(event, lane, (void *)(uintptr_t)(addresses[lane] - target->base + window),
              host_can_write);
}

void check_access(const Event *event, const Target *target) {
    if (target->space > SPACE_SHARED) return;
    Run *run = event->run;
    BlockState *block = event->block;
    Region *region = target->region;
    const CheckCode code = event->code;
    const bool writes = code.event == CHECK_WRITE || code.event == CHECK_UPDATE;
    if (code.event == CHECK_WRITE || (region && !code.is_strong)) run->has_progressed = true;
    if (code.is_strong) synchronise(event, target);
    if (target->space == SPACE_GLOBAL && !region) return;
    if (region) make_shadows(run, region);
    Access access = {event, target, region ? run->ordered_below : block->number,
                     .stamp = {(uint32_t)block->number, block->now, .line = event->line,
                               .writes = writes, .is_strong = code.is_strong}};
    Cell *cells = region ? region->cells : block->cells;
    uint8_t *written = region ? region->written : block->written;
    const bool tracks_writes = !region || region->tracks_writes;
    const uint64_t first_word = region ? region->start / WORD_BYTES : 0;
    const WarpState *warp = warp_state(event);
    // Finer order than a barrier's could free the first slot, which only check_lane would see.
    const bool is_plain = !code.is_strong && event_bytes(event) >= WORD_BYTES && can_stamp(block) &&
                          !run->transfers.count && !run->releases && !warp->has_pairs &&
                          warp->synced <= block->barrier;
    each_lane (lane,
               is_plain ? check_quiet_lanes(&access, cells, written, first_word) : target->lanes) {
        access.lane = lane;
        access.address = event->arguments[0][lane] - target->base;
        const size_t word = access.address / WORD_BYTES - first_word;
        check_lane(&access, cells + word, written + word, tracks_writes);
        // A copy may well raise the flag that a kernel waits for.
        if (region && run->transfers.count && !code.is_strong) check_transfers(&access);
    }
}
