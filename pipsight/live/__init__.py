"""`pipsight live`: a camera, the referee and a window, joined in one loop."""
