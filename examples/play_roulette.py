"""Play Runic Roulette in a terminal. Press Enter to take a turn, or type "help" for the commands."""

import argparse
import io
import sys
from collections.abc import Iterable

from darkest_rules import GM, DicePrompt, RulesError, SeededDice, TableDice, recaps, roulette, text

HELP = """\
(Enter)                     take the next turn
play                        play on to the end
flee WHO                    return WHO
heal WHO AMOUNT             damage WHO AMOUNT [TYPE]
wait MINUTES
status    undo    help    quit"""

narrator = text.Narrator()


class TypingError(Exception):
    """A line that cannot be made into a move. Its text is for whoever typed it."""


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def number(word: str) -> int:
    if not word.isdecimal() or len(word) > 9:
        raise TypingError(f'"{word}" should be a whole number, such as 4.')
    return int(word)


def parse(line: str) -> roulette.Command:
    """The command that a line stands for. The game itself judges whether it is legal."""
    match line.split():
        case []:
            return roulette.TakeTurn()
        case ["play"]:
            return roulette.PlayOut()
        case ["flee", who]:
            return roulette.Flee(who)
        case ["return", who]:
            return roulette.Return(who)
        case ["heal", who, amount]:
            return roulette.Heal(who, amount=number(amount))
        case ["damage", who, amount]:
            return roulette.Damage(who, amount=number(amount))
        case ["damage", who, amount, kind]:
            return roulette.Damage(who, amount=number(amount), type=roulette.DamageType(kind))
        case ["wait", minutes]:
            return roulette.PassTime(number(minutes))
        case _:
            raise TypingError('That is not a command; "help" shows how each is typed.')


def answer(line: str, prompt: roulette.Prompt) -> object:
    """The faces as they were typed; or, for the Fey and the Devil, a number or "none"."""
    if isinstance(prompt, DicePrompt):
        return line
    return None if line == "none" else number(line)


def step(game: roulette.Game) -> bool:
    """Read one line and act on it. Returns whether to go on."""
    prompt = game.pending[0] if game.pending else None
    if prompt:
        asked = narrator.prompt(prompt, game.state, viewer=GM)
        show([asked.question, *(f"  {str(each.value).lower()}: {each.label}" for each in asked.choices)])
    elif game.state.over:
        print('Press Enter to leave the table, or type "undo".')
    line = input("> ").strip().lower()
    if line == "quit" or (game.state.over and not line):
        return False
    if line == "help":
        print(HELP)
    elif line == "status":
        show(narrator.status(game.state))
    elif line == "undo":
        game.undo()
        print("Undone.")
    else:
        events = game.answer(prompt.id, answer(line, prompt)) if prompt else game.do(parse(line))
        show(narrator.narrate(events, game.state))
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["Ada", "Bo", "Cy"], help="one word for each player")
    parser.add_argument("--hp", type=int, default=24, help="each player's hit points")
    dice = parser.add_mutually_exclusive_group()
    dice.add_argument("--seed", help="roll the same dice each time")
    dice.add_argument("--table-dice", action="store_true", help="roll real dice, and type the faces in")
    options = parser.parse_args()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a stray byte should not end the game

    try:
        game = roulette.Game(
            [roulette.Player(name.lower(), hp=options.hp, name=name) for name in options.names],
            dice=TableDice() if options.table_dice else SeededDice(options.seed),
        )
    except RulesError as error:
        parser.error(narrator.refusal(error, viewer=GM))
    for player in game.state.players:
        show(narrator.narrate(game.do(roulette.Pledge(player.id)), game.state))
    # A reload without history, so that "undo" cannot take back the pledges.
    game = roulette.Game.loads(game.dumps(history=False))
    show(["", HELP])
    playing = True
    while playing:
        try:
            playing = step(game)
        except RulesError as error:
            print("Refused:", narrator.refusal(error, viewer=GM))
        except TypingError as error:
            print("Refused:", narrator.escape(str(error)))
        except (EOFError, KeyboardInterrupt):
            print()
            playing = False
    show(narrator.recap(recaps.recap(game), game.state))


if __name__ == "__main__":
    main()
