# From reset to long mode, and the ways into kernel.c. The program runs in ring 0 too.
        .set ROM, 0xf0000
        .set PAGES, 1 << 18             # 1 GiB, mapped to itself
        .globl page_table
        .set page_table, PAGES * (4096 - 8)

        .section .reset, "ax"
        .code16
        ljmp $ROM >> 4, $0

        .section .start, "ax"
start:  lgdtl %cs:gdt_pointer - start
        mov $0x33, %eax                 # protected mode, caches, x87
        mov %eax, %cr0
        ljmpl $8, $protected

        .code32
        .macro entries table, first, count
        mov $\table, %edi
        mov $\first + 3, %eax           # present, writable
        mov $\count, %ecx
1:      mov %eax, (%edi)
        add $8, %edi
        add $4096, %eax
        loop 1b
        .endm

        .macro set_msr number, value
        mov $\number, %ecx
        mov $\value, %eax
        xor %edx, %edx
        wrmsr
        .endm

protected:
        mov $24, %eax
        mov %eax, %ds
        mov %eax, %es
        mov %eax, %ss
        entries page_table, 0, PAGES
        entries level2, page_table, PAGES/512
        entries level3, level2, 1
        entries level4, level3, 1
        mov $level4, %eax
        mov %eax, %cr3
        mov $0x40620, %eax              # PAE, OSFXSR, OSXMMEXCPT, OSXSAVE
        mov %eax, %cr4
        set_msr 0xc0000080, 0x101       # long mode, SYSCALL
        mov $0x80000033, %eax           # paging
        mov %eax, %cr0
        ljmp $16, $long

        .code64
long:   mov $stack, %esp
        set_msr 0xc0000082, on_syscall
        mov $0xc0000081, %ecx           # SYSCALL's code segment
        xor %eax, %eax
        mov $16, %edx
        wrmsr
        xor %ecx, %ecx
        mov $0xe7, %eax                 # x87, SSE, AVX, and the three parts of AVX-512
        xor %edx, %edx
        xsetbv
        fninit
        lidt idt_pointer
        mov $32, %eax
        ltr %ax
        call boot
        jmp resume

# The order is that of `struct registers`. The program's stack is left alone, for its red zone.
on_syscall:
        mov %rsp, stack - 8
        mov $stack - 8, %esp
        pushf
        .irp r, rcx, rax, rdi, rsi, rdx, r10, r8, r9, rbx, rbp, r12, r13, r14, r15
        push %\r
        .endr
        mov %rsp, %rdi
        call serve
        mov %rsp, %rax
resume: mov %rax, %rsp
        .irp r, r15, r14, r13, r12, rbp, rbx, r9, r8, r10, rdx, rsi, rdi, rax, rcx
        pop %\r
        .endr
        popf
        pop %rsp
        jmp *%rcx

# Each exception has a stub of 8 bytes, and gets the kernel's stack, since the program's may be full.
        .balign 8
stubs:  .set vector, 0
        .rept 32
        push $vector
        jmp on_fault
        .balign 8
        .set vector, vector + 1
        .endr
on_fault:
        pop %rdi
        mov stack - 40, %rsi            # RIP, whether or not an error code follows
        and $-16, %rsp
        call fault

idt:    .set vector, 0
        .rept 32
        .word stubs - start + 8 * vector, 16, 0x8e01, ROM >> 16, 0, 0, 0, 0
        .set vector, vector + 1
        .endr
tss:    .fill 36
        .quad stack
        .fill 60
# Null, 32-bit code, 64-bit code, data, the TSS.
gdt:    .quad 0, 0xcf9b000000ffff, 0xaf9b000000ffff, 0xcf93000000ffff
        .word 103, tss - start, 0x8900 + (ROM >> 16), 0, 0, 0, 0, 0
gdt_pointer:
        .word . - gdt - 1
        .long gdt
idt_pointer:
        .word 32 * 16 - 1
        .quad idt

        .bss
        .balign 4096
level2: .skip 4096
level3: .skip 4096
level4: .skip 4096
        .skip 16384
stack:
