"""What may follow from a view, worked out by the real rules. It is given no secrets."""

from engine.rules.payments import for_a_ship as ship_payments

__all__ = ["ship_payments"]
