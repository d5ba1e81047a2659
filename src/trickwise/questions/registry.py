"""Every question, by the name of its route and its command, in the order of the help."""

from trickwise.questions import (
    auction,
    card,
    contracts,
    deal,
    decide,
    explain,
    leads,
    lesson,
    odds,
    play,
    poker,
    run,
    solve,
    system,
    table,
)
from trickwise.questions.question import Question

QUESTIONS: dict[str, type[Question]] = {
    "explain": explain.Explain,
    "auction": auction.ReadAuction,
    "odds": odds.Odds,
    "table": table.StandardTable,
    "deal": deal.Deal,
    "solve": solve.Solve,
    "play": play.Play,
    "contracts": contracts.Contracts,
    "leads": leads.OpeningLeads,
    "card": card.NextCard,
    "run": run.RunStudy,
    "decide": decide.Decide,
    "system": system.CheckSystem,
    "lesson": lesson.LessonHand,
    "poker/equity": poker.PokerEquity,
    "poker/ranksets": poker.RankSetCount,
    "poker/multisets": poker.MultisetCount,
    "poker/suitsets": poker.SuitSetCount,
    "poker/flushes": poker.FlushCount,
    "poker/hands": poker.PokerHands,
    "poker/gin": poker.GinHands,
}
