import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_blas_thread():
    """On a busy machine, BLAS threads that wait for each other slow LAPACK a hundredfold."""
    with threadpool_limits(1):
        yield
