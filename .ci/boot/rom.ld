/* The 64 KiB that Bochs maps below 1 MiB in place of a BIOS. Variables must start as zero. */
SECTIONS {
    .bss 0x10000 (NOLOAD) : { *(.bss*) }
    .data : { *(.data*) }
    .rom 0xf0000 : { *(.start) *(.text*) *(.rodata*) . = 0xfff0; *(.reset) . = 0x10000; }
    /DISCARD/ : { *(*) }
}
ASSERT(SIZEOF(.data) == 0, "nothing loads .data")
ASSERT(ADDR(.bss) + SIZEOF(.bss) <= 0xa0000, "the variables reach the video memory")
