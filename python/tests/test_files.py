"""Files, and the command that the wheel installs."""

import csv
import json
import signal
import subprocess
import sys
import sysconfig
import warnings
from pathlib import Path

import numpy as np
import pytest

import gomaze
from gomaze import Go, Maze

ROOT = Path(__file__).parents[2]
PROGRAM = Path(sysconfig.get_path("scripts"), "gomaze")


def program(*arguments):
    output = subprocess.run([PROGRAM, *arguments, "--json"], capture_output=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("algorithm", ["greedy", "astar:weight=2", "dfs", "fringe"])
def test_the_command_finds_the_same_path(algorithm):
    file = ROOT / "mazes/3.toml"
    (result,) = program("solve", file, "--algo", algorithm)[0]["results"]
    found = Maze.load(file).solve(algorithm=algorithm)
    assert (found.cost, found.iterations) == (result["cost"], result["iterations"])
    assert found.path[:, ::-1].tolist() == result["path"]


def test_the_command_keeps_its_exit_codes_and_version():
    def run(*arguments, stdin=""):
        return subprocess.run([PROGRAM, *arguments], input=stdin, text=True, capture_output=True)

    assert run("--version").stdout.split() == ["gomaze", gomaze.__version__]
    assert run("solve", "-", stdin="S X G").returncode == 1
    assert run("solve", "no such file").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_the_command_with_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "gtp"], text=True, **pipes) as engine:
        print("name", file=engine.stdin, flush=True)
        assert "gomaze" in engine.stdout.readline()
        engine.send_signal(signal.SIGINT)
        assert engine.wait(30) == -signal.SIGINT
        assert "Traceback" not in engine.stderr.read()


def test_walks_cost_what_their_table_says():
    folder = ROOT / "tests/cli/tours"
    with (folder / "expected.tsv").open() as file:
        costs = {row[0]: row[2] for row in csv.reader(file, delimiter="\t")}
    assert Maze.load(folder / "keys-4.txt", keys=True).solve().cost == float(costs["keys-4.txt"])
    dots = Maze.load(folder / "dots-12.lay", visit_all=True)
    assert dots.solve().cost == dots.tour().lower_bound == float(costs["dots-12.lay"])
    with pytest.warns(UserWarning, match="visits no other goals"):
        dots.field()


def test_a_picture_is_read():
    maze = Maze.load(ROOT / "tests/cli/picture-mazes/plain.bmp")
    assert maze.mark(maze.solve()).verdict == "shortest"


def test_a_map_needs_its_ends_given(tmp_path):
    np.save(tmp_path / "map.npy", np.array([[0, 1, 0], [0, 0, 0]]))
    maze = Maze.load(tmp_path / "map.npy")
    assert (maze.start, maze.goal) == (None, None)
    assert "S" not in str(maze)
    assert maze.solve((0, 0), (0, 2)).cost == 4
    with pytest.raises(ValueError, match="no start.*row, column"):
        maze.solve()
    assert Maze.load(tmp_path / "map.npy", start=(0, 0), goal=(0, 2)).solve().cost == 4


def test_a_ros_map_finds_its_picture(tmp_path):
    (tmp_path / "floor.pgm").write_bytes(b"P5 3 1 255\n\xfe\x00\xfe")
    keys = "resolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2"
    (tmp_path / "floor.yaml").write_text(f"image: /on/the/robot/floor.pgm\n{keys}")
    assert Maze.load(tmp_path / "floor.yaml").walls.tolist() == [[False, True, False]]
    (tmp_path / "floor.pgm").unlink()
    with pytest.raises(ValueError, match="floor.pgm"):
        Maze.load(tmp_path / "floor.yaml")


def test_a_remedy_names_a_keyword_that_works():
    with pytest.raises(ValueError, match='spaces="floor"'):
        Maze.parse("S #\n# G")
    assert Maze.parse("S #\n# G", spaces="floor").shape == (2, 3)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Maze.parse("0,1\n1,1", wall=0).walls.tolist() == [[True, False], [False, False]]


def test_a_saved_maze_reads_back_here_and_in_the_command(tmp_path):
    maze = Maze(costs=[[1, 0.25], [np.inf, 3.5]], diagonal=True, start=(0, 0), goal=(1, 1))
    maze.save(tmp_path / "maze.toml")
    again = Maze.load(tmp_path / "maze.toml")
    assert np.array_equal(again.costs, maze.costs)
    assert (again.start, again.goal, again.diagonal) == ((0, 0), (1, 1), True)
    assert program("solve", tmp_path / "maze.toml")[0]["optimal_cost"] == maze.solve().cost == 3.75


def test_a_generated_maze_is_the_commands():
    made = subprocess.check_output(
        [PROGRAM, "generate", "--kind=rooms", "--size=30x20", "--seed=4"]
    )
    maze = Maze.generate("rooms", (20, 30), seed=4)
    assert np.array_equal(maze.walls, Maze.parse(made.decode()).walls)


@pytest.mark.parametrize(("ending", "begins"), [("png", b"\x89PNG"), ("svg", b"<svg")])
def test_pictures_are_saved(tmp_path, ending, begins):
    maze = Maze.example(1)
    for thing in [maze, maze.solve(), maze.compare(), Go()]:
        thing.save(tmp_path / f"out.{ending}")
        assert (tmp_path / f"out.{ending}").read_bytes().startswith(begins)


def test_a_record_keeps_its_comments_and_its_other_lines(tmp_path):
    sgf = "(;SZ[9]CA[ISO-8859-1]C[über]RE[W+R];B[ee];W[cc];B[gg])"
    assert (Go.parse(sgf).moves, Go.parse(sgf).winner) == (["E5", "C7", "G3"], "white")
    game = Go.parse(sgf, move=1)
    assert (game.moves, game.result) == (["E5"], None)
    game.play("G7")
    game.save(tmp_path / "game.sgf")
    assert Go.load(tmp_path / "game.sgf").moves == ["E5", "G7"]
    saved = (tmp_path / "game.sgf").read_text(encoding="utf-8")
    assert "über" in saved
    assert "W[cc]" in saved
