"""Times both count checkers on the same certificates, with every chance worked out.

Times are CPU seconds. Lean's include its start, and not the first build.
"""

from mineproof.analysis import certify_count
from mineproof.audit.driver import confirm_in_lean
from mineproof_certificates import proved_claim
from tests.analysis.boards import expert_positions, lattice_with_total, puzzle_with_total
from tests.benchmarks.audit import build, timed

BOARDS = {
    "an expert position": expert_positions()[50][0],
    "a 21x21 lattice": lattice_with_total(21, 0.3, 0),
    "a 23x23 lattice, no total": lattice_with_total(23, 0.3, 0)._replace(total=None),
    "150x150, four safe cells in five shown": puzzle_with_total(150, 0, 0.15, 0.8),
}


def worked_out(position, certificate):
    claim = proved_claim(position, certificate)
    claim.to_json()
    return claim


def main():
    build("Audit.Driver.Counts")
    print("| Board | Python | Lean |\n|---|---|---|")
    for name, position in BOARDS.items():
        certificate = certify_count(position).certificate
        claim, in_python = timed(worked_out, position, certificate)
        _, in_lean = timed(confirm_in_lean, position, certificate, claim)
        print(f"| {name} | {in_python:.2f} | {in_lean:.1f} |", flush=True)


if __name__ == "__main__":
    main()
