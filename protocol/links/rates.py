"""A token bucket, on the core's clock."""


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._at = 0.0

    def spend(self, now: float, cost: float = 1) -> bool:
        """False, with nothing spent, if too little is left."""
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        if cost > self._left:
            return False
        self._left -= cost
        return True

    def refund(self, cost: float) -> None:
        self._left += cost
