"""How numbers are displayed. Only displays round."""

from roundcast.analysis.source import View

MISSING = "-"


def fixed(value: float | None, decimals: int = 1) -> str:
    return MISSING if value is None else f"{value:z.{decimals}f}"


def signed(value: float | None, decimals: int = 3) -> str:
    if value is None:
        return MISSING
    return f"{value:+.{decimals}f}" if round(value, decimals) else fixed(value, decimals)


def chance(probability: float | None, decided: bool = True) -> str:
    """Only a certainty reads 100% or 0%."""
    if probability is None:
        return MISSING
    text = f"{probability:.1%}"
    is_certain = decided and probability in (0, 1)
    return text if is_certain else {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def record(results: View) -> str:
    return f"{results['wins']}-{results['losses']}-{results['draws']}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
