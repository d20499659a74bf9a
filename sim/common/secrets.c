#include "secrets.h"

#include <inttypes.h>

#include "fail.h"
#include "json.h"

enum { MAX_MARKED_BYTES = 1 << 24, HAS_RUN = 0x80 };

secrets *secrets_new(const options *chosen, const calls *stack, const register_model *model,
                     const void *core) {
    secrets *s = allocate(1, sizeof(secrets));
    s->model = model;
    s->core = core;
    s->stack = stack;
    s->frame = stack->top;
    s->marks = marks_read(stack->elf, model->aliases, model->registers);
    s->next_mark = s->marks.all;
    if (!s->marks.count) {
        fail(EXIT_USAGE, "%s has no secrecy marks to follow", stack->elf->path);
    }
    s->start = image_require_function(stack->elf, "hal_timer_start");
    s->stop = image_require_function(stack->elf, "hal_timer_stop");
    s->file = json_append_to(chosen->secrets);
    s->ran = chosen->ran ? json_append_to(chosen->ran) : NULL;
    return s;
}

void secrets_report(secrets *s, leak kind, uint32_t pc) {
    static const char *const names[] = {"branch", "address", "division", "long multiply",
                                        "residue"};
    uint32_t known = shadow_read(&s->reported, pc, 1);
    if (!s->timed || known >> kind & 1) {
        return;
    }
    shadow_write(&s->reported, pc, 1, known | 1u << kind);
    fprintf(s->file, "{\"kind\":\"%s\",\"pc\":%" PRIu32 ",\"function\":", names[kind], pc);
    json_string(s->file, image_function_at(s->stack->elf, pc)->name);
    fputs(",\"returns\":[", s->file);
    const char *separator = "";
    for (const call_frame *frame = s->stack->top; kind != LEAK_RESIDUE && frame > s->stack->frames;
         frame--) {
        if (!frame->tail) {
            fprintf(s->file, "%s%" PRIu32, separator, frame->return_address);
            separator = ",";
        }
    }
    fputs("]}", s->file);
    json_end_line(s->file);
}

void secrets_ran(secrets *s, uint32_t pc) {
    uint32_t known = s->ran && s->timed ? shadow_read(&s->reported, pc, 1) : HAS_RUN;
    if (!(known & HAS_RUN)) {
        shadow_write(&s->reported, pc, 1, known | HAS_RUN);
        fprintf(s->ran, "%" PRIu32 "\n", pc);
    }
}

/* Secrets that an instruction stored anywhere but in the live stack, which holds the caller's
 * buffers. Bytes that a mark made secret have no writer. */
static void report_residue(secrets *s) {
    uint32_t live = s->stack->top->caller_sp, live_size = s->stack_top - live;
    for (uint32_t number = 0; number < SHADOW_PAGES; number++) {
        const shadow_page *page = s->memory.pages[number];
        for (uint32_t k = 0; page && k < SHADOW_PAGE_SIZE; k++) {
            uint32_t address = number * SHADOW_PAGE_SIZE + k;
            if (page->masks[k] && page->writers[k] && address - live > live_size) {
                secrets_report(s, LEAK_RESIDUE, page->writers[k]);
            }
        }
    }
}

/* A callback may stop the timer and start it again. The operation ends only where it began. */
static void follow_timer(secrets *s) {
    const call_frame *top = s->stack->top;
    s->stack_top = top->caller_sp > s->stack_top ? top->caller_sp : s->stack_top;
    if (top->path->function == s->start) {
        s->timed = true;
        s->operation = s->operation ? s->operation : top;
    } else if (top->path->function == s->stop && s->timed) {
        if (top <= s->operation) {
            report_residue(s);
            s->operation = NULL;
        }
        if (s->ran) {
            fflush(s->ran);
        }
        s->timed = false;
    }
}

static void mark_bytes(secrets *s, const mark *m) {
    uint32_t start = s->model->read(s->core, m->subject);
    uint32_t length = s->model->read(s->core, m->extent);
    if (length > MAX_MARKED_BYTES) {
        image_stop(s->stack->elf, m->address, "a secrecy mark covers more than 16 MiB");
    }
    for (uint32_t k = 0; k < length; k++) {
        shadow_write(&s->memory, start + k, 1, m->kind == MARK_SECRET_BYTES ? 0xff : 0);
    }
    if (m->kind == MARK_SECRET_BYTES) {
        fprintf(s->file, "{\"kind\":\"marked\",\"bytes\":%" PRIu32 "}", length);
        json_end_line(s->file);
    }
}

void secrets_reach(secrets *s, uint32_t pc, unsigned size) {
    const function *current = s->stack->top->path->function;
    bool in_line = pc == s->following;
    bool returned = s->stack->top < s->frame;
    s->following = pc + size;
    s->frame = s->stack->top;
    if (!in_line) {
        s->next_mark = marks_from(&s->marks, pc);
    }
    follow_timer(s);
    s->memory.writer = 0;
    for (; s->next_mark < s->marks.all + s->marks.count && s->next_mark->address <= pc;
         s->next_mark++) {
        const mark *m = s->next_mark;
        if (m->kind == MARK_PUBLIC_VALUE) {
            for (unsigned k = 0; k * s->model->register_bytes < m->extent; k++) {
                s->registers[m->subject + k] = 0;
            }
        } else if (in_line || returned || pc == current->start) {
            mark_bytes(s, m);
        }
    }
    s->memory.writer = pc;
}
