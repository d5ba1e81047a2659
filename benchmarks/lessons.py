"""The built-in lessons' error bars, beside direct studies of fresh hands."""

import numpy as np

import trickwise as tw
from benchmarks.measure import header, row

HANDS, DEALS, SEED = 40, 400, 2026


def main() -> None:
    header("Lesson", "Vulnerable", "Its ±", "Typical miss", "Within two errors")
    for lesson in tw.lessons():
        definition = lesson.to_dict()["definition"]
        setting, calls = tw.Setting(**definition["seats"]), (definition["low"], definition["high"])
        for vul in ("none", "ns"):
            study = tw.decide(setting, *calls, hands=HANDS, deals=DEALS, vul=vul, seed=SEED)
            direct = study.at_table.hands
            advice = [lesson.show(hand.hand, vul) for hand in direct]
            misses = np.array([one.total for one in advice]) - [hand.imps for hand in direct]
            luck, error = np.array([hand.imps_se for hand in direct]), advice[0].se
            typical = np.sqrt(max(np.mean(misses**2 - luck**2), 0))
            covered = (np.abs(misses) <= 2 * np.hypot(luck, error)).sum()
            cells = f"{error:.2f}", f"{typical:.2f}", f"{covered} of {len(direct)}"
            row(f"`{lesson.name}`", "no" if vul == "none" else "yes", *cells)


if __name__ == "__main__":
    main()
