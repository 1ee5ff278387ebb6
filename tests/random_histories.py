"""Playing hands at random, and writing them as each format does. Amounts are in cents."""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from itertools import count, pairwise

import handrank

CHIP = 2400
"""Every bet is a multiple of this, so that any pot can be raked by 5% and split exactly."""
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
GAMES = {
    "holdem": (2, "Hold'em No Limit", "NT", "Holdem"),
    "omaha": (4, "Omaha Pot Limit", "PO", "Omaha"),
    "omaha-hilo": (4, "Omaha Hi/Lo Limit", "FO/8", "OmahaHiLo"),
}
PLAIN_NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
STREETS = {"Preflop": 0, "Flop": 3, "Turn": 4, "River": 5}


@dataclass
class Played:
    """The last seat has the button. Each action is a seat, a verb, what it adds, and its total."""

    number: int
    game: str
    names: list
    stacks: list
    cards: list
    board: list
    ante: int
    blinds: list
    streets: list = field(default_factory=list)
    put_in: list = field(default_factory=list)
    left: list = field(default_factory=list)
    returned: tuple = (0, 0)
    won: list = field(default_factory=list)

    def collected(self, raked):
        return [each * (19 if raked else 20) // 20 for each in self.won]

    def nets(self, raked):
        pairs = zip(self.collected(raked), self.put_in, strict=True)
        return [(won - put_in) / 100 for won, put_in in pairs]


def play(random, number, game="holdem", names=PLAIN_NAMES, seats=None, shoves=0.1, stacks=None):
    """`stacks`, by name from the small blind on, seats those players in place of random ones."""
    names = list(stacks) if stacks else random.sample(names, seats or random.randint(2, 6))
    size, deck = GAMES[game][0], random.sample(DECK, 52)
    stacks = list(stacks.values()) if stacks else [random.randint(4, 60) * CHIP for _ in names]
    cards = [[deck.pop() for _ in range(size)] for _ in names]
    blinds = [CHIP, 2 * CHIP][:: -1 if len(names) == 2 else 1] + [0] * (len(names) - 2)
    hand = Played(number, game, names, stacks, cards, deck[:5], random.choice([0, CHIP]), blinds)
    hand.put_in, hand.left = [hand.ante + each for each in blinds], list(range(len(names)))
    for street in STREETS:
        if len(hand.left) > 1:
            first = (1 if len(names) == 2 else 2) if street == "Preflop" else 0
            bets = blinds.copy() if street == "Preflop" else [0] * len(names)
            hand.streets.append(list(_betting(random, hand, bets, first, shoves)))
    *_, second, top = sorted(range(len(names)), key=hand.put_in.__getitem__)
    hand.returned = top, hand.put_in[top] - hand.put_in[second]
    hand.put_in[top], hand.won = hand.put_in[second], _winnings(hand, hand.put_in[second])
    return hand


def _betting(random, hand, bets, first, shoves):
    def able():
        return [seat for seat in hand.left if hand.put_in[seat] < hand.stacks[seat]]

    waiting = set(able())
    for seat in (turn % len(bets) for turn in count(first)):
        owing = any(bets[each] < max(bets) for each in able())
        if len(hand.left) < 2 or not waiting or not (owing or able()[1:]):
            return
        if seat not in waiting:
            continue
        waiting.remove(seat)
        owed, behind, luck = (
            max(bets) - bets[seat],
            hand.stacks[seat] - hand.put_in[seat],
            random.random(),
        )
        verb, adds = ("calls", min(owed, behind)) if owed else ("checks", 0)
        if owed and luck > 0.45:
            verb, adds = "folds", 0
            hand.left.remove(seat)
        elif luck < 0.15 and behind > owed and able()[1:]:
            verb, waiting = "raises" if max(bets) else "bets", set(able()) - {seat}
            adds = behind if random.random() < shoves else min(behind, owed + max(*bets, 2 * CHIP))
        bets[seat] += adds
        hand.put_in[seat] += adds
        yield seat, verb, adds, bets[seat]


def _winnings(hand, highest):
    """Each chip of height is a pot of its own."""
    won, put_in = [0] * len(hand.names), [min(each, highest) for each in hand.put_in]
    if len(hand.left) == 1:
        won[hand.left[0]] = sum(put_in)
        return won
    highs = {it: handrank.evaluate(hand.game, hand.cards[it], hand.board) for it in hand.left}
    lows = {seat: low for seat, high in highs.items() if (low := high.low)}
    levels = sorted({0, *put_in})
    for below, level in pairwise(levels):
        halves = [{n: it for n, it in half.items() if put_in[n] >= level} for half in (highs, lows)]
        halves, size = (
            list(filter(None, halves)),
            (level - below) * sum(it >= level for it in put_in),
        )
        for half in halves:
            winners = [seat for seat, each in half.items() if each == max(half.values())]
            for seat in winners:
                won[seat] += size // len(halves) // len(winners)
    return won


def money(cents):
    return f"${cents / 100:.2f}"


def as_room_text(hand, gg=False, says_returned=True):
    names, pot = hand.names, sum(hand.put_in)
    start = f"Poker Hand #HD{hand.number}: " if gg else f"PokerStars Hand #{hand.number}:  "
    stakes = f"({money(CHIP)}/{money(2 * CHIP)}{'' if gg else ' USD'})"
    lines = [f"{start}{GAMES[hand.game][1]} {stakes} - 2025/01/02 20:15:00 ET"]
    lines.append(f"Table 'Home' 6-max Seat #{len(names)} is the button")
    lines += (
        f"Seat {n + 1}: {it} ({money(hand.stacks[n])} in chips)" for n, it in enumerate(names)
    )
    lines += (f"{name}: posts the ante {money(hand.ante)}" for name in names if hand.ante)
    for size, title in (CHIP, "small"), (2 * CHIP, "big"):
        lines.append(f"{names[hand.blinds.index(size)]}: posts {title} blind {money(size)}")
    for (street, seen), actions in zip(STREETS.items(), hand.streets, strict=False):
        earlier = f"[{' '.join(hand.board[: seen - 1])}] [{hand.board[seen - 1]}]"
        cards = f"[{' '.join(hand.board[:3])}]" if seen == 3 else earlier
        lines.append(f"*** {street.upper()} *** {cards}" if seen else "*** HOLE CARDS ***")
        lines += [] if seen else [f"Dealt to {names[0]} [{' '.join(hand.cards[0])}]"]
        lines += (f"Dealt to {name} " for name in names[1:] if gg and not seen)
        highest = 0 if seen else 2 * CHIP
        for seat, verb, adds, total in actions:
            amount = (
                f" {money(total - highest)} to {money(total)}"
                if verb == "raises"
                else f" {money(adds)}"
            )
            lines.append(f"{names[seat]}: {verb}{amount if adds else ''}")
            highest = max(highest, total)
    if hand.returned[1] and says_returned:
        lines.append(
            f"Uncalled bet ({money(hand.returned[1])}) returned to {names[hand.returned[0]]}"
        )
    if hand.left[1:]:
        lines.append("*** SHOWDOWN ***" if gg else "*** SHOW DOWN ***")
        lines += (f"{names[it]}: shows [{' '.join(hand.cards[it])}]" for it in hand.left)
    collected = zip(names, hand.collected(raked=True), strict=True)
    lines += (f"{name} collected {money(won)} from pot" for name, won in collected if won)
    lines += "*** SUMMARY ***", f"Total pot {money(pot)} | Rake {money(pot // 20)}"
    if board := hand.board[: [*STREETS.values()][len(hand.streets) - 1]]:
        lines.append(f"Board [{' '.join(board)}]")
    for seat, name in enumerate(names):
        fate = "folded" if seat not in hand.left else f"showed [{' '.join(hand.cards[seat])}]"
        lines.append(f"Seat {seat + 1}: {name} {'won' if hand.left == [seat] else fate}")
    return "\n".join(lines) + "\n\n\n"


def as_coinpoker(hand):
    """The first seat is the hero. A bet of a whole stack is written by what it adds."""
    lines = as_room_text(hand, gg=True).replace(") - 2025", ") 2025").splitlines()
    lines[0] = "Coin" + lines[0].replace("Hold'em No Limit", "NLH").replace("#HD", "#")
    actions = iter(actions_of(hand))
    for index, line in enumerate(lines):
        if re.search(r": (folds|checks|calls|bets|raises)( \$[\d.]+( to .*)?)?$", line):
            seat, adds, is_all_in = next(actions)
            if is_all_in:
                lines[index] = f"{hand.names[seat]}: ALLIN {money(adds)}"
    text = re.sub(r"Uncalled bet \((.*?)\) returned to (.*)", r"\2: RETURN \1", "\n".join(lines))
    return text.replace("$", "₮") + "\n"


def actions_of(hand):
    """Yields each action's seat, what it adds, and whether that is the last of the stack."""
    put_in = [hand.ante + blind for blind in hand.blinds]
    for street in hand.streets:
        for seat, _, adds, _ in street:
            put_in[seat] += adds
            yield seat, adds, adds > 0 and put_in[seat] == hand.stacks[seat]


def blind_posts(hand):
    return [
        (hand.blinds.index(CHIP), "small", CHIP),
        (hand.blinds.index(2 * CHIP), "big", 2 * CHIP),
    ]


def street_line(hand, street):
    return f"*** {street.upper()} *** [{' '.join(hand.board[: STREETS[street]])}]"


def as_winamax(hand):
    def euros(cents):
        return f"{cents / 100:.2f}€"

    names = hand.names
    game = GAMES[hand.game][1].replace("'", "").replace(" No Limit", " no limit")
    lines = [
        f"Winamax Poker - CashGame - HandId: #5-{hand.number}-9 - {game}"
        f" ({euros(CHIP)}/{euros(2 * CHIP)}) - 2025/01/02 20:15:00 UTC",
        f"Table: 'Home' 6-max (real money) Seat #{len(names)} is the button",
        *(
            f"Seat {seat + 1}: {name} ({euros(hand.stacks[seat])})"
            for seat, name in enumerate(names)
        ),
        "*** ANTE/BLINDS ***",
        *(f"{name} posts ante {euros(hand.ante)}" for name in names if hand.ante),
        *(
            f"{names[seat]} posts {kind} blind {euros(size)}"
            for seat, kind, size in blind_posts(hand)
        ),
        f"Dealt to {names[0]} [{' '.join(hand.cards[0])}]",
    ]
    for street, actions in zip(STREETS, hand.streets, strict=False):
        lines.append("*** PRE-FLOP *** " if street == "Preflop" else street_line(hand, street))
        for seat, verb, adds, total in actions:
            amount = f" 1€ to {euros(total)}" if verb == "raises" else f" {euros(adds)}"
            lines.append(f"{names[seat]} {verb}{amount if adds else ''}")
    if hand.left[1:]:
        lines += (f"{names[seat]} shows [{' '.join(hand.cards[seat])}] (x)" for seat in hand.left)
    collected = hand.collected(raked=True)
    collected[hand.returned[0]] += hand.returned[1]
    lines += (
        f"{names[seat]} collected {euros(won)} from pot"
        for seat, won in enumerate(collected)
        if won
    )
    rake = sum(hand.put_in) // 20
    lines += "*** SUMMARY ***", f"Total pot {euros(sum(collected))} | Rake {euros(rake)}"
    return "\n".join(lines) + "\n\n\n"


def as_ignition(hand):
    """The first seat is the hero. The summary gives no rake, as in newer files."""
    names = [f"UTG+{seat}" for seat in range(len(hand.names))]
    game = {"holdem": "HOLDEM No", "omaha": "OMAHA Pot", "omaha-hilo": "OMAHA HiLo Pot"}[hand.game]
    lines = [f"Ignition Hand #{hand.number} TBL#1 {game} Limit - 2025-01-02 20:15:00"]
    names[0] += " [ME]"
    lines += (
        f"Seat {9 - n}: {name} ({money(hand.stacks[n])} in chips)" for n, name in enumerate(names)
    )
    names[0] = names[0].replace(" ", "  ")
    lines += (f"{name} : Ante chip {money(hand.ante)} " for name in names if hand.ante)
    lines += (
        f"{names[seat]} : {kind} Blind {money(size)} " for seat, kind, size in blind_posts(hand)
    )
    lines.append("*** HOLE CARDS ***")
    lines += (
        f"{name} : Card dealt to a spot [{' '.join(hand.cards[n])}] "
        for n, name in enumerate(names)
    )
    all_ins = iter(actions_of(hand))
    for street, actions in zip(STREETS, hand.streets, strict=False):
        lines += [] if street == "Preflop" else [street_line(hand, street)]
        for seat, verb, adds, total in actions:
            _, _, is_all_in = next(all_ins)
            amount = f" {money(adds)}" if adds else "(timeout)"
            if verb == "raises":
                phrase = f"{'All-in(raise)' if is_all_in else 'Raises'}{amount} to {money(total)}"
            else:
                phrase = ("All-in" if is_all_in else verb.title()) + amount
            lines.append(f"{names[seat]} : {phrase}")
    seat, returned = hand.returned
    if returned:
        lines.append(f"{names[seat]} : Return uncalled portion of bet {money(returned)}")
    collected = zip(names, hand.collected(raked=True), strict=True)
    lines += (f"{name} : Hand result {money(won)} " for name, won in collected if won)
    lines += "*** SUMMARY ***", f"Total Pot({money(sum(hand.put_in))})", "Seat+1: UTG Folded"
    return "\n".join(lines) + "\n\n\n"


def as_pokernow(hands):
    """Returns a whole log, with the newest row first."""
    entries = [entry for hand in hands for entry in pokernow_entries(hand)]
    rows = [
        (entry, f"2025-01-02T{order // 3600:02}:{order // 60 % 60:02}:{order % 60:02}.000Z", order)
        for order, entry in enumerate(entries)
    ]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("entry", "at", "order"), *reversed(rows)])
    return text.getvalue()


def pokernow_entries(hand):
    def written(cards):
        return ", ".join(cards).replace("T", "10").translate(str.maketrans("cdhs", "♣♦♥♠"))

    players = [f'"{name} @ id{hand.number}-{seat}"' for seat, name in enumerate(hand.names)]
    game = {"holdem": "Texas Hold'em", "omaha": "Omaha Hi", "omaha-hilo": "Omaha Hi/Lo 8 or Better"}
    start = f"-- starting hand #{hand.number} (id: x{hand.number})"
    yield f"{start}  (Pot Limit {game[hand.game]}) (dealer: {players[-1]}) --"
    seats = [f"#{n + 1} {player} ({hand.stacks[n] / 100})" for n, player in enumerate(players)]
    yield "Player stacks: " + " | ".join(seats)
    yield f"Your hand is {written(hand.cards[0])}"
    yield from (f"{player} posts an ante of {hand.ante / 100}" for player in players if hand.ante)
    for seat, kind, size in blind_posts(hand):
        yield f"{players[seat]} posts a {kind} blind of {size / 100}"
    for (street, seen), actions in zip(STREETS.items(), hand.streets, strict=False):
        if seen:
            yield f"{street}:  [{written(hand.board[:seen])}]"
        for seat, verb, adds, total in actions:
            amount = f" {total / 100}" if adds else ""
            yield f"{players[seat]} {verb.replace('raises', 'raises to')}{amount}"
    if hand.returned[1]:
        yield f"Uncalled bet of {hand.returned[1] / 100} returned to {players[hand.returned[0]]}"
    for player, won in zip(players, hand.won, strict=True):
        if won:
            yield f"{player} collected {won / 100} from pot"
    yield f"-- ending hand #{hand.number} --"
    if hand.left[1:]:
        yield from (f"{players[seat]} shows a {written(hand.cards[seat])}." for seat in hand.left)


def as_phh(hand):
    actions, seen = [f"d dh p{n + 1} {''.join(it)}" for n, it in enumerate(hand.cards)], 0
    for now, street in zip(STREETS.values(), hand.streets, strict=False):
        actions += [f"d db {''.join(hand.board[seen:now])}"] if now else []
        for seat, verb, _, total in street:
            code = {"folds": "f", "checks": "cc", "calls": "cc"}.get(verb, f"cbr {total / 100}")
            actions.append(f"p{seat + 1} {code}")
        seen = now
    fields = {
        "variant": GAMES[hand.game][2],
        "antes": [hand.ante / 100] * len(hand.names),
        "blinds_or_straddles": [CHIP / 100, CHIP / 50] + [0] * (len(hand.names) - 2),
        "starting_stacks": [each / 100 for each in hand.stacks],
        "actions": actions + [f"p{seat + 1} sm -" for seat in hand.left if hand.left[1:]],
        "players": hand.names,
    }
    return f"[{hand.number}]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in fields.items())


def as_ohh(hand):
    def action(seat, name, cents=0, **more):
        return {"player_id": 9 - seat, "action": name, "amount": cents / 100, **more}

    seats, rounds, seen = range(len(hand.names)), [], 0
    for (street, now), played in zip(STREETS.items(), hand.streets, strict=False):
        actions = [action(seat, verb[:-1].title(), adds) for seat, verb, adds, _ in played]
        rounds.append({"street": street, "cards": hand.board[seen:now], "actions": actions})
        seen = now
    posts = [action(seat, "Post Ante", hand.ante) for seat in seats if hand.ante]
    posts += (
        action(n, "Post SB" if it == CHIP else "Post BB", it)
        for n, it in enumerate(hand.blinds)
        if it
    )
    rounds[0]["actions"][:0] = [*posts, action(0, "Dealt Cards", cards=hand.cards[0])]
    shown = [action(it, "Shows Cards", cards=hand.cards[it]) for it in hand.left if hand.left[1:]]
    wins = [
        {"player_id": 9 - n, "win_amount": it / 100} for n, it in enumerate(hand.collected(True))
    ]
    whole = {
        "game_number": str(hand.number),
        "game_type": GAMES[hand.game][3],
        "currency": "USD",
        "players": [
            {"id": 9 - it, "name": hand.names[it], "starting_stack": hand.stacks[it] / 100}
            for it in seats
        ],
        "rounds": [*rounds, {"street": "Showdown", "actions": shown}],
        "pots": [
            {"amount": sum(hand.put_in) / 100, "rake": sum(hand.put_in) / 2000, "player_wins": wins}
        ],
    }
    return json.dumps({"ohh": whole}, indent=1) + "\n\n"
