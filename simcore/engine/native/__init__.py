"""The compiler: records and plain functions to machine code, through numba. Only this imports numba."""
