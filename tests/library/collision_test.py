"""Boxes at the edges of the plane."""
import itertools

from support.games import GameTest

STRETCHES = [(0, 8), (4, 0), (7, 1), (8, 255), (240, 16), (250, 16), (255, 200)]


def pixels(start, size):
    return set(range(max(start, 0), min(start + size, 256)))


class CollisionTest(GameTest):
    def printed(self, declarations, body):
        self.build(declarations, body)
        return self.succeed("run", self.source, "--frames", 20).stdout.split()

    def test_a_box_ends_at_the_edge_and_does_not_wrap(self):
        table = ", ".join(f"({start}, {size})" for start, size in STRETCHES)
        for place, size, other, other_size in ("X", "Width", "Y", "Height"), ("Y", "Height", "X", "Width"):
            found = self.printed(
                f"const S: array[0..6, 0..1] of byte = ({table}); var A, B: nes_rect; I, J: byte;",
                f"""A.{other} := 0; A.{other_size} := 255; B := A;
                for I := 0 to 6 do for J := 0 to 6 do begin
                  A.{place} := S[I, 0]; A.{size} := S[I, 1]; B.{place} := S[J, 0]; B.{size} := S[J, 1];
                  writeln(ord(nes.collides(A, B)), ord(nes.point_in_rect(B.X, B.Y, A)))
                end; nes.run""")
            self.assertEqual(found, [f"{bool(pixels(*a) & pixels(*b)):d}{b[0] in pixels(*a):d}"
                                     for a, b in itertools.product(STRETCHES, repeat=2)])

    def test_the_bounds_of_a_sprite_are_cut_to_the_plane(self):
        found = self.printed("var S: sprite; Box: nes_rect; X: byte;", """S := nes.sprite_create();
            for X := 238 to 255 do begin
              nes.sprite_set_position(S, X, 9); nes.sprite_bounds(S, 4, 0, 12, 8, Box); writeln(Box.X, ',', Box.Width)
            end; nes.run""")
        self.assertEqual(found, [f"{min(left, default=0)},{len(left)}"
                                 for left in (pixels(x + 4, 12) for x in range(238, 256))])
