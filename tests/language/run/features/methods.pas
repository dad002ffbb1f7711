program Methods;
{$mode objfpc}{$modeswitch advancedrecords}
uses Shapes;
const
  Count = 3;
  Unit1: TVector = (X: 3; Y: 4);
type
  TKnight = object(TFigure)
    Armour: byte;
    Mood: (Calm, Angry);
    constructor Init(AX: integer);
    procedure Hurt(Amount: byte = 1);
    procedure Report;
  end;
  PFigure = ^TFigure;

  TGrid = record
  strict private
    type TRow = array[1..Count] of byte;
    var Rows: array[1..Count] of TRow;
    function GetCell(X, Y: byte): byte;
    procedure SetCell(X, Y, Value: byte);
  public
    Name: string[7];
    function Sum(Last: byte): word;
    function Take: byte;
    property Cell[X, Y: byte]: byte read GetCell write SetCell; default;
  end;

  TPair = record A, B: byte end;

operator + (const P, Q: TPair) Both: TPair;
begin
  Both.A := P.A + Q.B;
  Both.B := P.B + Q.A;
end;

constructor TKnight.Init(AX: integer);
begin
  inherited;
  Armour := 2;
  Mood := Calm;
end;

procedure TKnight.Hurt(Amount: byte);
begin
  if Amount > Armour then inherited Hurt(Amount - Armour) else TFigure.Hurt(0);
  Mood := Angry;
end;

procedure TKnight.Report;
  procedure Line;
  begin
    writeln(Place.X, ' ', Health, ' ', Hits, ' ', ord(Mood));
  end;
begin
  Line;
end;

function TGrid.GetCell(X, Y: byte): byte;
begin
  Result := Rows[Y][X];
end;

procedure TGrid.SetCell(X, Y, Value: byte);
begin
  Rows[Y, X] := Value;
end;

function TGrid.Sum(Last: byte): word;
begin
  if Last = 0 then exit(0);
  Result := Cell[Last, Last] + Sum(Last - 1);
end;

function TGrid.Take: byte;
begin
  Result := Self[1, 1];
  Self[1, 1] := 0;
  Name := Name + '!';
end;

procedure Strike(var Figure: TFigure);
begin
  Figure.Hurt;
end;

procedure Measure(const V: TVector; W: TVector);
begin
  W.Scale(2);
  writeln(V.Size, ' ', W.Size);
end;

procedure Local;
var
  Own: TVector;
begin
  Own.Create(1, 2);
  with Own do Scale(3, X + 1);
  writeln(Own.X, ' ', Own.Y);
end;

var
  V, W: TVector;
  Knights: array[0..1] of TKnight;
  Plain: TFigure;
  P: PFigure;
  Grid: TGrid;
  Pair: TPair = (A: 1; B: 2);
  I: byte;
begin
  V := TVector.Create(1, 2);
  W := V + Unit1 * 2;
  W += -V;
  writeln(W.X, ' ', W.Y, ' ', W = Unit1 * 2, ' ', W <> V, ' ', Unit1.Size, ' ', (V + W).Size, ' ', TVector.Zero.Size);
  writeln(TVector.Made, ' ', TVector.Longest, ' ', V.Longest, ' ', sizeof(V) div sizeof(integer));
  Measure(V, V);
  writeln(V.X);
  Local;
  for I := 0 to 1 do Knights[I].Init(I * 10);
  Knights[1].Hurt(5);
  Knights[1].Hurt;
  Strike(Knights[0]);
  P := @Knights[0];
  P^.Hurt(3);
  for I := 0 to 1 do with Knights[I] do Report;
  Plain := Knights[1];
  Plain.Health := 77;
  writeln(Plain.Health, ' ', Knights[1].Health);
  Plain.Done;
  for I := 1 to Count do Grid[I, I] := I * 3;
  Grid.Cell[2, 1] := 50;
  Grid.Name := 'grid';
  writeln(Grid.Sum(3), ' ', Grid[2, 1], ' ', Grid.Take, ' ', Grid.Take, ' ', Grid.Name);
  Pair := Pair + Pair + Pair;
  writeln(Pair.A, ' ', Pair.B);
end.
