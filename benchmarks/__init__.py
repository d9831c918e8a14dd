"""Speed, memory and accuracy measurements. Not part of the wheel."""
