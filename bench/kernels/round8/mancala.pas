{ The computer's turn at mancala: it sows each pit on a copy of the board and looks at the best reply. }
program Mancala;
{$I ../port.inc}
type
  TSide = (South, North);
  TBoard = record
    Pits: array[TSide, 1..6] of integer;
    Store: array[TSide] of integer;
    ToMove: TSide;
  end;
var
  Game: TBoard;
  S: TSide;
  P, Turn, Choice, Value: integer;

function Other(Side: TSide): TSide;
begin
  if Side = South then Other := North else Other := South;
end;

function Sown(B: TBoard; Pit: integer): TBoard;
var
  Seeds: integer;
  Me, Side: TSide;
begin
  Me := B.ToMove;
  Side := Me;
  Seeds := B.Pits[Me, Pit];
  B.Pits[Me, Pit] := 0;
  while Seeds > 0 do
  begin
    Pit := Pit + 1;
    if (Pit > 7) or ((Pit = 7) and (Side <> Me)) then
    begin
      Pit := 1;
      Side := Other(Side);
    end;
    if Pit = 7 then Inc(B.Store[Me]) else Inc(B.Pits[Side, Pit]);
    Seeds := Seeds - 1;
  end;
  if Pit < 7 then
  begin
    if (Side = Me) and (B.Pits[Me, Pit] = 1) then
    begin
      B.Store[Me] := B.Store[Me] + B.Pits[Other(Me), 7 - Pit];
      B.Pits[Other(Me), 7 - Pit] := 0;
    end;
    B.ToMove := Other(Me);
  end;
  Sown := B;
end;

function Think(const B: TBoard; Depth: integer; var BestPit: integer): integer;
var
  Pit, Best, V, Reply: integer;
  Next: TBoard;
begin
  BestPit := 0;
  Best := -100;
  if Depth > 0 then
    for Pit := 1 to 6 do
      if B.Pits[B.ToMove, Pit] > 0 then
      begin
        Next := Sown(B, Pit);
        V := Think(Next, Depth - 1, Reply);
        if Next.ToMove <> B.ToMove then V := -V;
        if V > Best then
        begin
          Best := V;
          BestPit := Pit;
        end;
      end;
  if BestPit = 0 then Best := B.Store[B.ToMove] - B.Store[Other(B.ToMove)];
  Think := Best;
end;

begin
  for S := South to North do
    for P := 1 to 6 do Game.Pits[S, P] := 3 + Rand mod 4;
  for Turn := 1 to 14 do
  begin
    StartCount;
    Value := Think(Game, 2, Choice);
    if Choice > 0 then Game := Sown(Game, Choice);
    StopCount;
    Mix(Choice);
    Mix(Value + 100);
    Mix(Game.Store[South]);
  end;
  Finish;
end.
