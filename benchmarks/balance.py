"""How evenly usable judgements fall on a dimension's items, in seeded simulations."""

from statistics import median

from harness.arrivals import PAPER, Shape, in_rounds, spread

RUNS = 51

# Mean seconds between arrivals, and what limits them.
SCENARIOS = {
    "Steady, one every 5 minutes": (300, ""),
    "Steady, one a minute": (60, ""),
    "Steady, one a minute, with a quota": (60, "quota"),
    "Burst, one a second": (1, ""),
    "Burst, one a second, with a quota": (1, "quota"),
    "Burst, one a second, with places at a recruiter": (1, "recruiter"),
}


def main() -> None:
    print(f"Widest gap between two items of a dimension, over {RUNS} simulated studies.")
    shapes = {"The paper's study": PAPER, "Sets of 4": Shape(in_rounds(1000, 4, 20), 100, 50)}
    for study, shape in shapes.items():
        chance = median(spread(seed, 300, balanced=False, shape=shape) for seed in range(RUNS))
        print(f"\n{study}: a median of {chance} if dealt at random.\n")
        print("| Arrivals | Median | Worst |\n|---|---|---|")
        for name, (gap, limit) in SCENARIOS.items():
            gaps = [spread(seed, gap, limit, shape=shape) for seed in range(RUNS)]
            print(f"| {name} | {median(gaps)} | {max(gaps)} |")


if __name__ == "__main__":
    main()
