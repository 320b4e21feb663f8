"""The mean of a component's parts."""


def blend(*parts: tuple[float, float | None]) -> float:
    """The weighted mean of (weight, score) pairs, without the missing scores. One must be known.

    Every snapshot takes several of these, so unlike `weighted_mean` it reports no shares.
    """
    points = total = 0.0
    for weight, score in parts:
        if score is not None:
            points += weight * score
            total += weight
    mean = points / total
    # Rounding must not lift a perfect score past 100.
    return 100.0 if 100 < mean < 100 + 1e-9 else mean
