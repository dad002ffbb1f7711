{ Traces laser beams through a room of mirrors and splitters each time the player turns a piece. }
program Mirrors;
{$I ../port.inc}
type
  TDir = (North, East, South, West);
  TPiece = (Floor, Slash, Backslash, Splitter, Crystal, Rock);
  TCell = record
    Piece: TPiece;
    Beams: set of TDir;
  end;
  TBeam = record
    X, Y: shortint;
    Dir: TDir;
  end;
const
  Size = 12;
  DX: array[TDir] of shortint = (0, 1, 0, -1);
  DY: array[TDir] of shortint = (-1, 0, 1, 0);
  Bounce: array[Slash..Backslash, TDir] of TDir = ((East, North, West, South), (West, South, East, North));
var
  Room: array[0..Size - 1, 0..Size - 1] of TCell;
  Pending: array[0..63] of TBeam;
  Waiting, Lit, Travelled: byte;

procedure Emit(AtX, AtY: shortint; Towards: TDir);
begin
  if Waiting > High(Pending) then exit;
  Pending[Waiting].X := AtX;
  Pending[Waiting].Y := AtY;
  Pending[Waiting].Dir := Towards;
  inc(Waiting);
end;

procedure Follow(Beam: TBeam);
begin
  with Beam do
    while (X >= 0) and (X < Size) and (Y >= 0) and (Y < Size) do
    begin
      with Room[Y, X] do
      begin
        if Dir in Beams then exit;
        if (Piece = Crystal) and (Beams = []) then inc(Lit);
        Include(Beams, Dir);
        case Piece of
          Slash, Backslash: Dir := Bounce[Piece, Dir];
          Splitter: Emit(X, Y, Bounce[Slash, Dir]);
          Rock: exit;
        end;
      end;
      if Travelled < 255 then inc(Travelled);
      inc(X, DX[Dir]);
      inc(Y, DY[Dir]);
    end;
end;

procedure Shine;
var
  R, C: byte;
begin
  for R := 0 to Size - 1 do
    for C := 0 to Size - 1 do Room[R, C].Beams := [];
  Lit := 0;
  Travelled := 0;
  Emit(0, 3, East);
  Emit(5, Size - 1, North);
  Emit(Size - 1, 8, West);
  while Waiting > 0 do
  begin
    dec(Waiting);
    Follow(Pending[Waiting]);
  end;
end;

const
  Choice: array[0..15] of TPiece = (Slash, Slash, Backslash, Backslash, Splitter, Crystal, Crystal, Floor,
    Floor, Floor, Floor, Floor, Floor, Floor, Floor, Floor);
var
  Turn, Row, Col: byte;
begin
  for Row := 0 to Size - 1 do
    for Col := 0 to Size - 1 do Room[Row, Col].Piece := Choice[Rand and 15];
  Room[6, 6].Piece := Rock;
  for Turn := 1 to 30 do
  begin
    Row := Rand mod Size;
    Col := Rand mod Size;
    if Room[Row, Col].Piece = Slash then Room[Row, Col].Piece := Backslash else Room[Row, Col].Piece := Slash;
    StartCount;
    Shine;
    StopCount;
    Mix(Lit);
    Mix(Travelled);
  end;
  Finish;
end.
