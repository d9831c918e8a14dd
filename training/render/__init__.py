"""A small ray tracer for tables with dice on them. `layout` invents scenes and `picture` renders them."""
