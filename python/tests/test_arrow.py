import pandas
import polars
import pyarrow
import pytest

import endomul

DST = b"tag"
TEXTS = [
    None if i % 29 == 17 else f"a message with the number {i}"[: i + 1] + str(i) for i in range(70)
]
BYTES = [text and text.encode() for text in TEXTS]


def columns(values):
    is_text = isinstance(values[0], str)
    names = (
        ["string", "large_string", "string_view"]
        if is_text
        else ["binary", "large_binary", "binary_view"]
    )
    array = pyarrow.array(values)
    yield from (pyarrow.array(values, getattr(pyarrow, name)()) for name in names)
    yield pyarrow.array([*values[:3], *values, None])[3:-1]
    yield pyarrow.chunked_array([array[:5], array[5:5], array[5:]])
    yield array.dictionary_encode()
    yield polars.Series("name", values)
    yield pandas.Series(
        values, dtype=pandas.ArrowDtype(array.type), index=range(100, 100 + len(values))
    )


def plain(column):
    return (
        pyarrow.chunked_array(column).to_pylist()
        if not isinstance(column, pyarrow.Array)
        else column.to_pylist()
    )


def require_like(result, column, expected):
    assert plain(result) == expected
    assert isinstance(result, pyarrow.Array if isinstance(column, pyarrow.Array) else type(column))
    if isinstance(column, pandas.Series):
        assert result.index.equals(column.index)


@pytest.mark.parametrize("values", [TEXTS, BYTES])
def test_messages(secp, short_pieces, values):
    expected = secp.hash_batch(BYTES, dst=DST, k=5, keep_going=True)
    for column in columns(values):
        require_like(secp.hash_batch(column, dst=DST, k=5, keep_going=True), column, expected)
        with pytest.raises(endomul.Error, match=r"messages\[17\]: the item is null"):
            secp.hash_batch(column, dst=DST)


def test_points(secp, short_pieces):
    points = secp.hash_batch(BYTES, dst=DST, keep_going=True)
    expected = secp.mul_batch(2, points, keep_going=True)
    assert expected[17] is None and expected[16]
    fixed = pyarrow.array(points, pyarrow.binary(33))
    for column in [fixed, *columns(points), *columns([point and point.hex() for point in points])]:
        require_like(secp.mul_batch(2, column, keep_going=True), column, expected)
        require_like(secp.add_batch(column, fixed, keep_going=True), column, expected)
        require_like(secp.convert_batch(column, keep_going=True), column, points)
        with pytest.raises(endomul.Error) as caught:
            secp.sum(column)
        assert (caught.value.kind, caught.value.index) == ("Null", 17)
    decoded = secp.decode_batch(fixed[:17])
    assert pyarrow.array(decoded.to_arrow()).to_pylist() == points[:17]
    assert polars.Series(decoded.to_arrow()).to_list() == points[:17]


def test_scalars(secp):
    g, points = secp.generator, pyarrow.array([secp.generator.encode()] * 3)
    expected = [(2 * g).encode(), None, b"\0"]
    for ks in (
        pyarrow.array([b"\2", None, b"\0"]),
        pyarrow.array([2, None, 0]),
        polars.Series([2, None, 0]),
    ):
        assert secp.mul_batch(ks, points, byteorder="big", keep_going=True).to_pylist() == expected
        with pytest.raises(endomul.Error, match=r"scalars\[1\]"):
            secp.msm(ks, points, byteorder="big")
    with pytest.raises(endomul.Error, match="not text"):
        secp.msm(pyarrow.array(["1", "2", "3"]), points, byteorder="big")


def test_other_columns(secp):
    assert secp.hash_batch(pyarrow.array([], pyarrow.string()), dst=DST).to_pylist() == []
    assert secp.hash_batch(pyarrow.nulls(2), dst=DST, keep_going=True).to_pylist() == [None] * 2
    expected = secp.hash_batch(["a"], dst=DST)
    assert secp.hash_batch(pandas.Series(["a"]), dst=DST).tolist() == expected
    assert secp.hash_batch(pandas.Series([b"a"]), dst=DST) == expected
    assert (
        secp.hash_batch(polars.Series(["a"], dtype=polars.Categorical), dst=DST).to_list()
        == expected
    )
    for other in (pyarrow.array([1]), polars.Series([1.5]), pyarrow.table({"a": ["b"]})):
        with pytest.raises(TypeError):
            secp.hash_batch(other, dst=DST)
