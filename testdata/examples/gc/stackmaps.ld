/* Names the start of the stack maps, whose own symbol is local to each object. */
SECTIONS {
  .llvm_stackmaps : {
    stack_maps = .;
    KEEP(*(.llvm_stackmaps))
  }
} INSERT AFTER .data;
