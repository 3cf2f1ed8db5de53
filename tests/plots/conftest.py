import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def off_screen():
    plt.close("all")
    plt.switch_backend("agg")
    yield
    plt.close("all")
