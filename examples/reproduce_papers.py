"""Redraw the figures of Wan & Meila and the experiments of Peche & Perchet.

Each figure is saved as a PNG, and the numbers behind the papers' claims are printed.
docs/papers.md discusses them.
"""

import argparse
import time
from pathlib import Path

from papers import bias, clustering, cuts, datasets, replication, slides, spectra
from papers.setting import Setting

EXPERIMENTS = {
    "figure1": bias.of_distributions,
    "figure2": bias.of_structural_changes,
    "figure3": datasets.synthetic_graphs,
    "figure4": datasets.facebook_graph,
    "figure5": clustering.breakdown,
    "figure6": cuts.influence_histograms,
    "figure7": cuts.probes,
    "figure8": spectra.components,
    "figure9": spectra.eigengap,
    "claim5": replication.hard_breaks_earlier,
    "claim7": replication.harmful_nodes_raise_the_error,
    "slides1": lambda setting: slides.spectra(setting, p=0.025),
    "slides2": lambda setting: slides.spectra(setting, p=0.04),
    "slides3": lambda setting: slides.spectra(setting, p=0.015),
    "slides4": slides.recovery,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facebook", type=Path, help="SNAP's facebook_combined.txt, or its .gz")
    parser.add_argument("--output", type=Path, default=Path("figures"), help="where to save")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS))
    parser.add_argument("--seed", type=int, default=0, help="of the graphs and of the draws")
    parser.add_argument("--quick", action="store_true", help="small graphs and few draws")
    arguments = parser.parse_args()
    try:
        facebook = arguments.facebook and datasets.read_facebook(arguments.facebook)
        arguments.output.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        parser.error(str(error))

    if arguments.quick:
        print("Quick mode shows that everything runs. Its numbers are not the papers'.")
    if not facebook:
        print("Without --facebook, figure 4 and the Facebook panels of 7 to 9 are left out.")
    setting = Setting(arguments.quick, arguments.seed, facebook)
    for name in arguments.only:
        print(f"\n{name}")
        start = time.perf_counter()
        if figure := EXPERIMENTS[name](setting):
            figure.savefig(arguments.output / f"{name}.png", dpi=90)
        print(f"  took {time.perf_counter() - start:.1f} s", flush=True)
    print(f"\nThe figures are in {arguments.output}")


if __name__ == "__main__":
    main()
