{ A falling-block puzzle: drops a piece as far as it fits, locks it, and clears full rows. }
program Blocks;
{$I ../port.inc}

const
  Width = 10;
  Height = 20;

type
  TCell = record
    X, Y: byte;
  end;
  TPiece = array[0..3] of TCell;

const
  Pieces: array[0..3] of TPiece = (
    ((X: 0; Y: 0), (X: 1; Y: 0), (X: 2; Y: 0), (X: 3; Y: 0)),
    ((X: 0; Y: 0), (X: 1; Y: 0), (X: 0; Y: 1), (X: 1; Y: 1)),
    ((X: 0; Y: 0), (X: 1; Y: 0), (X: 2; Y: 0), (X: 1; Y: 1)),
    ((X: 0; Y: 0), (X: 0; Y: 1), (X: 0; Y: 2), (X: 1; Y: 2)));

var
  Well: array[0..Height - 1, 0..Width - 1] of byte;
  Cleared, Kind, Column, N, M, Pass: byte;

function Fits(const Piece: TPiece; Left, Top: byte): boolean;
var
  I: byte;
begin
  for I := 0 to 3 do
    if (Top + Piece[I].Y >= Height) or (Well[Top + Piece[I].Y, Left + Piece[I].X] <> 0) then exit(false);
  Result := true;
end;

procedure ClearRows;
var
  Row, Above, X: byte;
  Full: boolean;
begin
  for Row := 1 to Height - 1 do
  begin
    Full := true;
    for X := 0 to Width - 1 do
      if Well[Row, X] = 0 then
      begin
        Full := false;
        break;
      end;
    if Full then
    begin
      for Above := Row downto 1 do Well[Above] := Well[Above - 1];
      inc(Cleared);
    end;
  end;
end;

procedure Drop(Kind, Left: byte);
var
  Top, I: byte;
begin
  Top := 0;
  while Fits(Pieces[Kind], Left, Top + 1) do inc(Top);
  for I := 0 to 3 do
    with Pieces[Kind, I] do Well[Top + Y, Left + X] := Kind + 1;
  ClearRows;
end;

begin
  for Pass := 1 to 16 do
  begin
    for N := 0 to Height - 1 do
      for M := 0 to Width - 1 do
        if (N >= 12) and (Rand < 216) then Well[N, M] := 5 else Well[N, M] := 0;
    Kind := Rand shr 6;
    Column := Rand mod 7;
    StartCount;
    Drop(Kind, Column);
    StopCount;
    Mix(Cleared);
    for N := 0 to Height - 1 do
      for M := 0 to Width - 1 do Mix(Well[N, M]);
  end;
  Finish;
end.
