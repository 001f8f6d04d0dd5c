"""Getting models onto this computer, and packing them for another."""
