/* The file that the build's LINKED_DATA names, in flash. */
    .section .rodata.linked_data, "a"
    .balign 8
    .global linked_data
linked_data:
    .incbin LINKED_DATA
