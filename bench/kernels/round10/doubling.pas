{ Plays the game of merging equal numbers on a four by four board, trying each push and keeping the tidiest result. }
program Doubling;
{$I ../port.inc}
type
  TGrid = array[0..15] of byte;
const
  Start: array[0..3, 0..3] of byte = ((0, 4, 8, 12), (3, 7, 11, 15), (0, 1, 2, 3), (12, 13, 14, 15));
  Stride: array[0..3] of shortint = (1, -1, 4, -4);
var
  Grid: TGrid;
  Total: word;
  Turn, N: byte;

function Push(var G: TGrid; Way: byte; out Gain: word): boolean;
var
  Lane, K, Tile, Last: byte;
  Src, Dst: shortint;
begin
  Result := False;
  Gain := 0;
  for Lane := 0 to 3 do begin
    Src := Start[Way, Lane];
    Dst := Src;
    Last := 0;
    for K := 0 to 3 do begin
      Tile := G[Src];
      if Tile <> 0 then begin
        G[Src] := 0;
        if Tile = Last then begin
          G[Dst - Stride[Way]] := Tile + 1;
          Gain := Gain + (2 shl Tile);
          Last := 0;
          Result := True;
        end else begin
          G[Dst] := Tile;
          Last := Tile;
          if Dst <> Src then Result := True;
          Dst := Dst + Stride[Way];
        end;
      end;
      Src := Src + Stride[Way];
    end;
  end;
end;

function Tidiness(const G: TGrid): integer;
var
  K: byte;
begin
  Result := G[0] * 8;
  for K := 0 to 15 do
    if G[K] = 0 then Result := Result + 12
    else begin
      if K mod 4 < 3 then Result := Result - Abs(G[K] - G[K + 1]);
      if K < 12 then Result := Result - Abs(G[K] - G[K + 4]);
    end;
end;

procedure Play;
var
  Trial, Kept: TGrid;
  Way, Spot, Tries: byte;
  Gain, KeptGain: word;
  Value, Best: integer;
begin
  Spot := Rand and 15;
  for Tries := 0 to 15 do
    if Grid[Spot] <> 0 then Spot := (Spot + 7) and 15 else Break;
  if Grid[Spot] = 0 then Grid[Spot] := 1 + Ord(Rand < 26);
  Best := -1000;
  KeptGain := 0;
  Kept := Grid;
  for Way := 0 to 3 do begin
    Trial := Grid;
    if Push(Trial, Way, Gain) then begin
      Value := Tidiness(Trial);
      if Value > Best then begin
        Best := Value;
        Kept := Trial;
        KeptGain := Gain;
      end;
    end;
  end;
  Grid := Kept;
  Total := Total + KeptGain;
end;

begin
  for Turn := 1 to 50 do begin
    StartCount;
    Play;
    StopCount;
    for N := 0 to 15 do Mix(Grid[N]);
  end;
  MixWord(Total);
  Finish;
end.
