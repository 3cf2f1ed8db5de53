"""The sizes at which methods change, and past which a request is refused."""

SMALL = 500  # Nodes. Up to here LAPACK takes milliseconds, which does not repay a compilation.
MOST_DENSE = 2500  # Nodes. LAPACK takes about a second here, and cannot be interrupted.
DENSE_SHARE = 0.1  # Of the spectrum. For more, LAPACK beats the block solver.
MOST_PAIRS = 500  # Beyond the zeros. The block solver's time grows with the square of it.
MOST_NUMBERS = 10**8  # In the eigenvectors. The solver holds about four times as many.
WORK_PER_CALL = 4e9  # Multiply-adds between chances to interrupt: under a second.
