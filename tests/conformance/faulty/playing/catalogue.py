"""Every player and generator, by the name that the command line takes."""

from tests.conformance.faulty.playing import faulty_generators, faulty_players, sound

FAULTY = {
    "square-bounds": faulty_players.SquareBounds,
    "fixed-first-click": faulty_players.FixedFirstClick,
    "drops-eights": faulty_players.DropsEights,
    "joined-keys": faulty_players.JoinedKeys,
    "no-chained-subsets": faulty_players.NoChainedSubsets,
    "skips-large-components": faulty_players.SkipsLargeComponents,
    "stops-enumerating": faulty_players.StopsEnumerating,
    "rounds-to-safe": faulty_players.RoundsToSafe,
    "flags-likely-mines": faulty_players.FlagsLikelyMines,
    "late-total": faulty_players.LateTotal,
    "misses-safe-interior": faulty_players.MissesSafeInterior,
    "total-for-each-component": faulty_players.TotalForEachComponent,
    "never-fills-interior": faulty_players.NeverFillsInterior,
    "guesses-searched-mines": faulty_players.GuessesSearchedMines,
    "claims-its-last-guess": faulty_players.ClaimsItsLastGuess,
    "stale-queue": faulty_players.StaleQueue,
    "resets-on-empty-board": faulty_players.ResetsOnEmptyBoard,
    "caches-without-counts": faulty_players.CachesWithoutCounts,
    "swaps-start": faulty_generators.SwapsStart,
    "gives-up-quietly": faulty_generators.GivesUpQuietly,
    "ignores-walled-cells": faulty_generators.IgnoresWalledCells,
    "allows-last-coin-flip": faulty_generators.AllowsLastCoinFlip,
    "merges-mines": faulty_generators.MergesMines,
    "reuses-layouts": faulty_generators.ReusesLayouts,
}

SOUND = {
    "worst-guesser": sound.WorstGuesser,
    "honest-beginner": sound.HonestBeginner,
    "one-cell-a-move": sound.OneCellAMove,
    "one-size-only": sound.OneSizeOnly,
    "chatty-diarist": sound.ChattyDiarist,
    "packs-far-away": sound.PacksFarAway,
    "numbered-start": sound.NumberedStart,
}
