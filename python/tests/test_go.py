"""Games, players, matches, reviews and life and death."""

import copy
import math
import random
from pathlib import Path

import numpy as np
import pytest

import gomaze
from gomaze import Go, Player


def game_after(moves, size=9, **setup):
    game = Go(size, **setup)
    for move in moves.split():
        game.play(move)
    return game


def test_move_sequences_are_counted_as_by_hand():
    # On 2×2, after each of 4 stones come 3 stones or a pass; after a pass, 4 stones or a pass.
    assert sum(len(game_after(move, 2).legal_moves()) for move in Go(2).legal_moves()) == 21


def test_the_board_has_its_top_row_first():
    game = game_after("A3 C3 B1", 3)
    assert game.board.tolist() == [[1, 0, -1], [0, 0, 0], [0, 1, 0]]
    game.play(np.array([1, 0]))
    assert game.moves[-1] == "A2"
    assert game.legal_moves() == ["B3", "B2", "C2", "A1", "C1", "pass"]


@pytest.mark.parametrize("duplicate", [Go.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    game = game_after("E5")
    duplicate(game).play("C3")
    assert (game.moves, game.to_play) == (["E5"], "white")


def test_a_random_game_is_counted_as_its_board_stands():
    rng = random.Random(1)
    game = Go(7, komi=0.5)
    while not game.is_over:
        assert game.result is None
        game.play(rng.choice(game.sensible_moves()))
    # Only eyes are left empty, so each takes the colour of any neighbour.
    board = game.board
    eyes = np.where(board == 0, np.column_stack([board[:, 1], board[:, :-1]]), 0)
    lead = board.sum() + eyes.sum() - 0.5
    assert game.score == lead
    assert game.result == f"{'B' if lead > 0 else 'W'}+{abs(lead)}"
    assert game.legal_moves() == []


def test_the_rules_decide_komi_and_dead_stones():
    assert [Go().komi, Go(rules="japanese").komi, Go(handicap=2).komi] == [7.5, 6.5, 0.5]
    walls = " ".join(f"C{row} pass E{row} pass" for row in range(1, 8)).removesuffix("pass")
    assert game_after(f"{walls} D4 pass pass", 7, komi=0, rules="japanese").result == "B+36"
    assert game_after(f"{walls} D4 pass pass", 7, komi=0).result == "B+41"


def test_a_player_says_what_each_move_does():
    game = game_after("C4 D4 E4 A1 D5 C1", 5)
    decision = Player("lookahead:area=influence,strategy=offensive", seed=1).choose(game)
    assert (decision.move, decision.strategy) == (decision.candidates[0].move, "offensive")
    assert "captures" in {row.move: row.reason for row in decision.candidates}["D3"]
    game.play(decision)
    assert game.moves[-1] == decision.move


def test_a_match_alternates_colours_and_repeats_from_its_seed():
    def always_passes(game):
        return "pass"

    result = gomaze.match("random", always_passes, games=6, seed=1, start=Go(5))
    assert (result.wins, result.losses, result.elo) == (6, 0, math.inf)
    assert [row.black for row in result[:2]] == ["random", "always_passes"]
    assert "random is stronger than always_passes" in repr(result)
    again = gomaze.match(Player("random"), always_passes, games=6, seed=1, start=Go(5))
    assert [game.moves for game in again.games] == [game.moves for game in result.games]


def test_repeated_games_give_no_verdict():
    result = gomaze.match(lambda game: game.sensible_moves()[0], lambda _: "resign", games=20)
    assert result.wins == 20
    assert result.interval[0] < 0
    assert "leaves out 18" in repr(result)


def test_an_agent_may_spoil_its_copy_of_the_game():
    def scribbler(game):
        game.play("pass")
        return Player("random", seed=1).choose(Go(5)) if len(game.moves) == 1 else "resign"

    (game,) = gomaze.match(scribbler, "random", games=1, seed=1, start=Go(5)).games
    assert (len(game.moves), game.result) == (2, "W+R")
    assert game.moves[0] != "pass"


def test_a_review_finds_a_move_in_the_corner(tmp_path):
    review = game_after("E5 A9 C7").review("neural:playouts=10", seed=1)
    assert [row.played for row in review] == ["E5", "A9", "C7"]
    assert (review.mistakes[0].number, review.mistakes[0].color) == (2, "white")
    review.save(tmp_path / "review.sgf")
    assert Go.load(tmp_path / "review.sgf").moves == ["E5", "A9", "C7"]


def test_the_middle_of_three_kills_or_saves():
    stones = "AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
    for side, status in [("B", "dead"), ("W", "alive")]:
        solved = Go.parse(f"(;SZ[9]PL[{side}]{stones})").life_and_death("A8", ((0, 0), "E7"))
        assert (solved.status, solved.right_moves, solved.defender) == (status, ["B9"], "white")


def test_a_problem_opens_at_its_question():
    file = Path(__file__).parents[2] / "src/session/trainer/practice.sgf"
    problem = Go.load(file, index=3)
    assert problem.moves == []
    assert problem.life_and_death().status in ("dead", "alive", "ko")
