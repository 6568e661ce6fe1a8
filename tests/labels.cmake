# Each test has one label. A test is `quick` unless one of these lists has a pattern for it.

# A few seconds each. `scripts/test` runs them too.
set(medium
    Presets* Release/* Disturbed/* JobProcess.* Study.* Tuners.* Tuner.Recovers* Tuner.Gives* Planted*
    Perft.PerfectChess Perft.ClassicAverage Moves.ARemembered* Search.GivesLegalLines* Bench.Counts*
    BackUp.Agrees* Evaluation.IsSymmetric* Arrays.HoldExactly* Books.EveryMove* OutsideEngines.OneThatHangs*
    OutsideEngines.OneThatFloods* Batch.ARaceAnd* Values.AnotherPlayer* TinyGames.AForced* PackedFiles.OneThat*
    Search.OverlooksNo* *EveryVariant* NetworkFit.Recovers* TimedTraining.* Models.Keep* SmallEndings/*
    Edits.* Invent.EachPiece* Reference.AgreesOnHundreds* LabJobs.*)

# Thousands of games, positions or trials each. `scripts/test -L slow` runs them, and so does CI when the code has
# changed.
set(slow
    PlantedExperiment.* PlantedRegression.IntervalsCover* PlantedBalance.Twenty* PlantedBalance.NorDo*
    Values.DoNotEcho* Values.ChessComesOut* Values.TheCommandTries* Values.PlayOnUntil*
    Batch.ARenamedCopy* Batch.ALadder* Batch.ShardsMerge* Batch.ARerun* Balance.KnightOdds* Balance.TheShippedChess* Improve.MendsAnUnfair*
    Repair.APiece* Repair.Pawns* Repair.AForced* Repair.AGameIs* PlantedBalance.ThreeRepairs*
    Suite.AnUnbalanced* DefaultWeights.ConvertWon* Moves.NoisyAndQuiet* Each/Fuzz.*/definition
    TimedTraining.Learns* Endings.FourMen* Endings.BishopAndKnight* Reference.AgreesOnThousands*
    *.AHalfDoneOne*/study *.ADamagedFileIsNamedAndMadeAgain/study *.ADamagedFileIsNamedAndMadeAgain/search
    *.ADamagedFileIsNamedAndMadeAgain/invent)

list(JOIN medium : medium)
list(JOIN slow : slow)
function(label_tests label filter)
    gtest_discover_tests(fairylab_tests TEST_FILTER ${filter} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES TIMEOUT 900 LABELS ${label})
endfunction()
label_tests(slow ${slow})
label_tests(medium ${medium}-${slow})
label_tests(quick -${medium}:${slow})
