/* Reset. There is no trap handler: the simulator stops at an exception and names it. */
#define MSTATUS_FS_INITIAL (1 << 13) /* allows loads and stores of the f registers */

    .section .reset, "ax"
    .global reset_handler
    .type reset_handler, @function
reset_handler:
    lui     t0, %hi(__stack_top)
    addi    sp, t0, %lo(__stack_top)
    csrw    0x320, zero /* mcountinhibit */
    li      t0, MSTATUS_FS_INITIAL
    csrs    mstatus, t0

    la      a0, __data_start
    la      a1, __data_load
    la      a2, __data_end
    sub     a2, a2, a0
    call    memcpy
    la      a0, __bss_start
    li      a1, 0
    la      a2, __bss_end
    sub     a2, a2, a0
    call    memset
    call    main
    ebreak
    .size reset_handler, . - reset_handler

    .text
    .global hal_stack_pointer
    .type hal_stack_pointer, @function
hal_stack_pointer:
    mv      a0, sp
    ret
    .size hal_stack_pointer, . - hal_stack_pointer
