// As much of Linux as a static Rust program needs. Its disk holds the arguments, then the program.
#include <asm/prctl.h>
#include <asm/unistd.h>
#include <elf.h>
#include <linux/errno.h>
#include <linux/futex.h>
#include <linux/mman.h>
#include <linux/sched.h>
#include <linux/signal.h>

typedef unsigned long word;

enum { PAGE = 4096, SECTOR = 512, STACK = 8 << 20, PIE_BASE = 4 << 20, THREADS = 64 };
enum { STDOUT = 0x378, STDERR = 0x278, STATUS = 0xe9, DISK = 0x1f0, FS_BASE = 0xc0000100 };

struct registers {
    word r15, r14, r13, r12, rbp, rbx, r9, r8, r10, rdx, rsi, rdi, rax, rip, flags, rsp;
};

static struct thread {
    _Alignas(64) char vectors[2688];
    struct registers registers;
    word tls;
    int alive, *cleared_at_exit;
} threads[THREADS];
static int current;

// The heap grows up from the program, and mappings grow down from the page table.
extern word page_table[];
static word heap_start, heap_end, mappings;
static word base;

static void out(short port, char byte) {
    asm volatile("outb %0, %1" : : "a"(byte), "d"(port));
}

static unsigned char in(short port) {
    unsigned char byte;
    asm volatile("inb %1, %0" : "=a"(byte) : "d"(port));
    return byte;
}

static void zero(word start, word len) {
    asm volatile("rep stosb" : "+D"(start), "+c"(len) : "a"(0) : "memory");
}

static word whole_pages(word len) {
    return (len + PAGE - 1) & -PAGE;
}

// A parallel port takes a byte at once, where a serial one makes it wait.
static void put(short port, char byte) {
    out(port, byte);
    out(port + 2, 0x08);
    out(port + 2, 0x09);
}

static void complain(const char *text) {
    while (*text) put(STDERR, *text++);
}

static void complain_number(word number, word radix) {
    if (number >= radix) complain_number(number / radix, radix);
    put(STDERR, "0123456789abcdef"[number % radix]);
}

static _Noreturn void quit(unsigned char status) {
    for (const char *c = "\nstatus "; *c; c++) out(STATUS, *c);
    for (int unit = 100; unit; unit /= 10) out(STATUS, '0' + status / unit % 10);
    out(STATUS, '\n');
    for (const char *c = "Shutdown"; *c; c++) out(0x8900, *c);
    for (;;) asm("hlt");
}

static _Noreturn void refuse(const char *reason) {
    complain("bochs: ");
    complain(reason);
    complain("\n");
    quit(125);
}

// The address is the one that `objdump -d` shows.
_Noreturn void fault(word vector, word rip) {
    complain("bochs: CPU exception ");
    complain_number(vector, 10);
    complain(" at 0x");
    complain_number(rip - base, 16);
    complain("\n");
    quit(128 + (vector == 6 ? SIGILL : vector == 0 ? SIGFPE : vector == 3 ? SIGTRAP : SIGSEGV));
}

// Only absent pages are modelled, which is enough to guard the stacks.
static void protect(word start, word len, word protection) {
    for (word page = start; page < start + len; page += PAGE) {
        page_table[page / PAGE] = page | (protection == PROT_NONE ? 0 : 3);
        asm volatile("invlpg (%0)" : : "r"(page) : "memory");
    }
}

// No mapping is used twice, so each is still zero.
static word map(word len, word protection) {
    if (len > mappings - whole_pages(heap_end)) return -ENOMEM;
    mappings -= whole_pages(len);
    protect(mappings, len, protection);
    return mappings;
}

// Reads whole sectors from the first ATA disk, 256 at a time.
static void read_disk(word to, word offset, word len) {
    for (word done = 0; done < len; done += SECTOR) {
        if (done % (256 * SECTOR) == 0) {
            word sector = (offset + done) / SECTOR, left = (len - done + SECTOR - 1) / SECTOR;
            out(DISK + 6, 0xe0 | sector >> 24);
            out(DISK + 2, left < 256 ? left : 0);
            for (int i = 0; i < 3; i++) out(DISK + 3 + i, sector >> 8 * i);
            out(DISK + 7, 0x20);
        }
        while (in(DISK + 7) & 0x80) {}
        if (in(DISK + 7) & 0x01) refuse("the program is cut short");
        word count = SECTOR / 2;
        asm volatile("rep insw" : "+D"(to), "+c"(count) : "d"((short)DISK) : "memory");
    }
}

// Loads the program, and returns the registers that it starts with.
struct registers *boot(void) {
    static struct {
        char arguments[ARGUMENTS_SIZE];
        Elf64_Ehdr elf;
        char rest[PAGE - sizeof(Elf64_Ehdr)];
    } disk;
    read_disk((word)&disk, 0, sizeof disk);

    Elf64_Phdr *segments = (Elf64_Phdr *)((word)&disk.elf + disk.elf.e_phoff);
    base = disk.elf.e_type == ET_DYN ? PIE_BASE : 0;
    mappings = (word)page_table;
    word stack = map(STACK, PROT_READ | PROT_WRITE) + STACK;
    map(PAGE, PROT_NONE);
    protect(0, PAGE, PROT_NONE);
    for (Elf64_Phdr *s = segments; s < segments + disk.elf.e_phnum; s++) {
        if (s->p_type == PT_INTERP) refuse("link the program with -C target-feature=+crt-static");
        if (s->p_type != PT_LOAD) continue;
        word start = base + s->p_vaddr, lead = start % SECTOR;
        if (start < 1 << 20 || start + s->p_memsz > mappings) refuse("the program does not fit");
        read_disk(start - lead, ARGUMENTS_SIZE + s->p_offset - lead, lead + s->p_filesz);
        zero(start + s->p_filesz, -(start + s->p_filesz) % SECTOR);
        heap_start = heap_end = whole_pages(start + s->p_memsz);
    }

    // The arguments come as one string each, after a byte that tells an empty one from the end.
    word *vector = (word *)(stack - 8 * ARGUMENTS_SIZE), *next = vector + 1;
    for (char *c = disk.arguments; *c++; ++*vector) {
        *next++ = (word)c;
        while (*c++) {}
    }
    // This keeps malloc on the heap, where it uses freed memory again.
    word tunables = (word) "GLIBC_TUNABLES=glibc.malloc.arena_max=1:glibc.malloc.mmap_max=0";
    word rest[] = {
        0, tunables, 0,
        AT_PHDR, (word)segments, AT_PHNUM, disk.elf.e_phnum, AT_PAGESZ, PAGE, AT_RANDOM, tunables,
        AT_NULL,
    };
    for (word i = 0; i < sizeof rest / sizeof *rest; i++) *next++ = rest[i];

    threads[0].alive = 1;
    threads[0].registers.rip = base + disk.elf.e_entry;
    threads[0].registers.rsp = (word)vector;
    return &threads[0].registers;
}

static void set_tls(word tls) {
    threads[current].tls = tls;
    asm volatile("wrmsr" : : "c"(FS_BASE), "a"(tls), "d"(tls >> 32));
}

static void save(struct thread *thread, const struct registers *r) {
    thread->registers = *r;
    thread->registers.rax = 0;
    asm volatile("xsave64 %0" : "+m"(thread->vectors) : "a"(-1), "d"(-1));
}

// A thread runs until it waits or ends. A wait on a futex may end without cause, so none is recorded.
static long yield(struct registers *r) {
    save(&threads[current], r);
    for (int tries = 0; !threads[current = (current + 1) % THREADS].alive; tries++)
        if (tries == THREADS) quit(r->rdi);
    *r = threads[current].registers;
    asm volatile("xrstor64 %0" : : "m"(threads[current].vectors), "a"(-1), "d"(-1));
    set_tls(threads[current].tls);
    return 0;
}

static long spawn(const struct registers *r) {
    if (!(r->rdi & CLONE_THREAD)) return -ENOSYS;
    for (int i = 0; i < THREADS; i++) {
        struct thread *thread = &threads[i];
        if (thread->alive) continue;
        save(thread, r);
        thread->registers.rsp = r->rsi;
        thread->tls = r->r8;
        thread->cleared_at_exit = (int *)r->r10;
        thread->alive = 1;
        return *(int *)r->rdx = i + 1;
    }
    return -EAGAIN;
}

// Bochs advances this by one for each instruction.
static word ticks(void) {
    return __builtin_ia32_rdtsc();
}

static long call(struct registers *r) {
    static word seed;
    word a = r->rdi, b = r->rsi, c = r->rdx;
    switch (r->rax) {
    case __NR_write:
        if (a != 1 && a != 2) return -EBADF;
        for (word i = 0; i < c; i++) put(a == 1 ? STDOUT : STDERR, ((char *)b)[i]);
        return c;
    case __NR_brk:
        if (a < heap_start || a > mappings) return heap_end;
        if (a < heap_end) zero(a, heap_end - a);
        return heap_end = a;
    case __NR_mmap:
        return (r->r10 & (MAP_ANONYMOUS | MAP_FIXED)) == MAP_ANONYMOUS ? map(b, c) : (word)-ENOSYS;
    case __NR_mprotect:
        protect(a, b, c);
        return 0;
    case __NR_arch_prctl:
        if (a != ARCH_SET_FS) return -EINVAL;
        set_tls(b);
        return 0;
    case __NR_getrandom:
        // Every run gets the same bytes, so a failure repeats.
        for (word i = 0; i < b; i++) ((char *)a)[i] = (seed = seed * 6364136223846793005 + 1) >> 56;
        return b;
    case __NR_clock_gettime: {
        word now = ticks();
        ((word *)b)[0] = now / 1000000000;
        ((word *)b)[1] = now % 1000000000;
        return 0;
    }
    case __NR_sched_getaffinity:
        zero(c, b);
        *(char *)c = 1;
        return b;
    case __NR_clone:
        return spawn(r);
    case __NR_futex: {
        word operation = b & FUTEX_CMD_MASK;
        if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET) return 0;
        word *deadline = (word *)r->r10;
        if (operation == FUTEX_WAIT_BITSET && deadline && *deadline <= ticks() / 1000000000 &&
            *deadline * 1000000000 + deadline[1] <= ticks())
            return -ETIMEDOUT;
        return yield(r);
    }
    case __NR_sched_yield:
        return yield(r);
    case __NR_exit:
        if (threads[current].cleared_at_exit) *threads[current].cleared_at_exit = 0;
        threads[current].alive = 0;
        return yield(r);
    case __NR_exit_group:
        quit(a);
    case __NR_tgkill:
        quit(128 + c);
    case __NR_gettid:
    case __NR_set_tid_address:
        return current + 1;
    case __NR_getpid:
        return 1;
    case __NR_munmap:
    case __NR_poll:
    case __NR_rt_sigaction:
    case __NR_rt_sigprocmask:
    case __NR_sigaltstack:
        return 0;
    case __NR_openat:
        return -ENOENT;
    default:
        return -ENOSYS;
    }
}

void serve(struct registers *r) {
    r->rax = call(r);
}
