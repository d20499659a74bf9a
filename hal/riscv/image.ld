/* The memories of sim/riscv. The stack lies below the data, so that an overflow leaves the RAM. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = __flash_bytes
    ram (rw) : ORIGIN = 0x20000000, LENGTH = __ram_bytes
}

ENTRY(reset_handler)

SECTIONS {
    .text : {
        *(.reset)
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
    } >flash

    __stack_limit = ORIGIN(ram);
    __stack_top = MAX(ORIGIN(ram) + LENGTH(ram) - SIZEOF(.data) - SIZEOF(.bss) - 32,
                      ORIGIN(ram)) & ~31;

    .data __stack_top : {
        __data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(8);
        __data_end = .;
    } >ram AT>flash
    __data_load = LOADADDR(.data);

    .bss __data_end (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        __bss_end = .;
    } >ram
}
