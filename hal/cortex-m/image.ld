/* The platform's fragment defines the four symbols of MEMORY. The stack lies below the data, so
 * that an overflow leaves the RAM and faults, where otherwise it would silently spoil a variable.
 * With __stack_above_data it is the other way round, as in pqm4. Only a simulator notices an
 * overflow then. */
MEMORY {
    flash (rx) : ORIGIN = __flash_start, LENGTH = __flash_bytes
    ram (rw) : ORIGIN = __ram_start, LENGTH = __ram_bytes
}

ENTRY(reset_handler)

/* Enough for the server to start, and to say that nothing more fits. */
__least_stack = 1024;

SECTIONS {
    .text : {
        KEEP(*(.vectors))
        KEEP(*(.vectors.more))
        KEEP(*(.vectors.interrupts))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(8);
    } >flash

    .ARM.exidx : { *(.ARM.exidx*) } >flash

    __stack_bytes = (MAX(ORIGIN(ram) + LENGTH(ram) - SIZEOF(.data) - SIZEOF(.bss) - 32,
                         ORIGIN(ram) + __least_stack) & ~31) - ORIGIN(ram);
    __stack_top = ORIGIN(ram) + (DEFINED(__stack_above_data) ? LENGTH(ram) : __stack_bytes);
    __stack_limit = __stack_top - __stack_bytes;

    .data (DEFINED(__stack_above_data) ? ORIGIN(ram) : __stack_top) : {
        __data_start = .;
        *(.data .data.*)
        . = ALIGN(8);
        __data_end = .;
    } >ram AT>flash
    __data_load = LOADADDR(.data);

    .bss __data_end (NOLOAD) : {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        __bss_end = .;
    } >ram
}
