import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from framelex.embeddings.linear import prepared

pytestmark = pytest.mark.skipif(not torch.backends.cpu.get_cpu_capability().startswith("AVX"), reason="needs x86")


@given(st.integers(0, 1000), st.integers(1, 9), st.sampled_from([0, 1e-3, 1, 1e3]), st.floats(-5, 5))
def test_integers_give_nearly_the_same_whatever_else_is_in_the_batch(seed, rows, spread, shift):
    torch.manual_seed(seed)
    layer, states = torch.nn.Linear(96, 40), (torch.randn(rows, 96) + shift) * spread
    rounded = prepared(layer, rounded=True)

    with torch.inference_mode():
        exact, found = layer(states), rounded(states)
        beside_a_large_row = rounded(torch.cat([states, 1e6 * torch.randn(1, 96)]))[:-1]

    assert rounded is not layer
    assert (found - exact).norm() <= 0.02 * exact.norm()
    assert (beside_a_large_row - found).norm() <= 1e-5 * found.norm()


def test_the_largest_products_do_not_overflow():
    layer, states = torch.nn.Linear(64, 16), torch.ones(2, 64)
    torch.nn.init.ones_(layer.weight)
    states[:, 0] = 0

    with torch.inference_mode():
        torch.testing.assert_close(prepared(layer, rounded=True)(states), layer(states))
