{ Capsules drop into a bottle of germs; lines of four vanish and loose halves fall in chains. }
program Capsules;
{$I ../port.inc}
const
  Wide = 8;
  Tall = 16;
type
  TColour = (None, Red, Yellow, Blue);
  TShape = (Loose, Germ, LeftHalf, RightHalf);
  TCell = record
    Colour: TColour;
    Shape: TShape;
    Doomed: boolean;
  end;
var
  Bottle: array[0..Tall - 1, 0..Wide - 1] of TCell;
  Points: longint;
  Germs, Turn, A, B, X, Y: byte;

function Landing(Col: byte): byte;
begin
  Result := 0;
  while (Result < Tall) and (Bottle[Result, Col].Colour = None) do
    inc(Result);
end;

function Drop(First, Second: TColour): boolean;
var
  Col, Row, Other, BestCol, BestRow, Worth, Best: byte;
begin
  Best := 0;
  BestCol := 0;
  BestRow := 0;
  for Col := 0 to Wide - 2 do
  begin
    Row := Landing(Col);
    Other := Landing(Col + 1);
    if Other < Row then Row := Other;
    Worth := Row;
    if (Row > 0) and (Row < Tall) then
    begin
      if Bottle[Row, Col].Colour = First then inc(Worth, 8);
      if Bottle[Row, Col + 1].Colour = Second then inc(Worth, 8);
    end;
    if Worth > Best then
    begin
      Best := Worth;
      BestCol := Col;
      BestRow := Row - 1;
    end;
  end;
  Result := Best > 0;
  if not Result then exit;
  with Bottle[BestRow, BestCol] do
  begin
    Colour := First;
    Shape := LeftHalf;
  end;
  with Bottle[BestRow, BestCol + 1] do
  begin
    Colour := Second;
    Shape := RightHalf;
  end;
end;

function MarkLine(Row, Col, DRow, DCol, Count: byte): boolean;
var
  Run, I, K: byte;
  Last: TColour;
begin
  Result := false;
  Run := 0;
  Last := None;
  for I := 1 to Count do
  begin
    if Bottle[Row, Col].Colour = Last then inc(Run) else Run := 1;
    Last := Bottle[Row, Col].Colour;
    if (Last <> None) and (Run >= 4) then
    begin
      for K := 0 to 3 do
        Bottle[Row - K * DRow, Col - K * DCol].Doomed := true;
      Result := true;
    end;
    inc(Row, DRow);
    inc(Col, DCol);
  end;
end;

function Sweep(Chain: byte): boolean;
var
  Row, Col: byte;
begin
  Result := false;
  for Row := 0 to Tall - 1 do
    if MarkLine(Row, 0, 0, 1, Wide) then Result := true;
  for Col := 0 to Wide - 1 do
    if MarkLine(0, Col, 1, 0, Tall) then Result := true;
  if Result then
    for Row := 0 to Tall - 1 do
      for Col := 0 to Wide - 1 do
        with Bottle[Row, Col] do
          if Doomed then
          begin
            case Shape of
              Germ:
                begin
                  dec(Germs);
                  Points := Points + 100 * Chain;
                end;
              LeftHalf: Bottle[Row, Col + 1].Shape := Loose;
              RightHalf: Bottle[Row, Col - 1].Shape := Loose;
            end;
            Colour := None;
            Shape := Loose;
            Doomed := false;
          end;
end;

function Fall: boolean;
var
  Row, Col: byte;

  procedure Lower(At: byte);
  begin
    Bottle[Row + 1, At] := Bottle[Row, At];
    Bottle[Row, At].Colour := None;
    Bottle[Row, At].Shape := Loose;
  end;

begin
  Result := false;
  for Row := Tall - 2 downto 0 do
    for Col := 0 to Wide - 1 do
      if (Bottle[Row, Col].Colour <> None) and (Bottle[Row + 1, Col].Colour = None) then
        if Bottle[Row, Col].Shape = Loose then
        begin
          Lower(Col);
          Result := true;
        end
        else if (Bottle[Row, Col].Shape = LeftHalf) and (Bottle[Row + 1, Col + 1].Colour = None) then
        begin
          Lower(Col);
          Lower(Col + 1);
          Result := true;
        end;
end;

procedure Play(First, Second: TColour);
var
  Chain: byte;
begin
  Chain := 1;
  if Drop(First, Second) then
    while Sweep(Chain) do
    begin
      while Fall do ;
      inc(Chain);
    end;
end;

begin
  for Y := 9 to Tall - 1 do
    for X := 0 to Wide - 1 do
    begin
      A := Rand mod 6;
      if A < 3 then
      begin
        Bottle[Y, X].Colour := TColour(A + 1);
        Bottle[Y, X].Shape := Germ;
        inc(Germs);
      end;
    end;
  for Turn := 1 to 24 do
  begin
    A := Rand mod 3 + 1;
    B := Rand mod 3 + 1;
    StartCount;
    Play(TColour(A), TColour(B));
    StopCount;
    Mix(Germs);
  end;
  for Y := 0 to Tall - 1 do
    for X := 0 to Wide - 1 do
      Mix(ord(Bottle[Y, X].Colour));
  MixWord(word(Points));
  Finish;
end.
