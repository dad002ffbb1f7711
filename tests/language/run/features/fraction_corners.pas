program FractionCorners;
uses nes;
type
  TPlace = record
    case byte of
      0: (Exact: fixed);
      1: (Part: byte; Pixel: integer);
  end;
const
  Wholes: array[0..1] of byte = (1, 2);
  Peak = round(10 * sin(pi / 2));
  Gravity: fixed = 0.3;

procedure ShowAll(const Values: array of fixed; Added: shortfixed = 0.5);
var
  F: fixed;
begin
  for F in Values do write(F + Added, ' ');
  writeln(Power);
end;

function Half(X: fixed): fixed;
begin
  Result := X / 2;
end;

var
  Power: byte = 7;
  F: fixed;
  Place: TPlace;
  Action: function(X: fixed): fixed = @Half;
  S: shortfixed = 100;
begin
  for F in Wholes do write(F, ' ');
  F := sin(Power + 57) / 128;
  writeln(Peak, ' ', F, ' ', clamp(F, 0, 0.5), ' ', Action(-3), ' ', Gravity / 3);
  ShowAll([1, F]);
  Place.Exact := 3.5;
  writeln(Place.Part, ' ', Place.Pixel);
  {$R+}
  S := S + 20;
  S := S + 20; { exit status 1 }
end.
