{ The objects of the map on show: where each is now, and whether it has been dealt with on this visit. }
unit Things;

interface

uses Assets, Stage;

type
  TThingState = (Waiting, Awake, Done);

  { Its place counts cells. Opens is the thing that opens once all that name it are done. }
  TThing = record
    Kind, Column, Row, Columns, Rows, Opens: byte;
    State: TThingState;
    function X: integer;
    function Y: integer;
  end;

const
  Nothing = 255;

var
  Thing: array[0..63] of TThing;
  LastThing: byte;

function ObjectOf(Index: byte): nes.map_object;
{ Makes it as it is in Tiled. }
procedure ResetThing(Index: byte);
procedure ListThings;
function ThingAt(X, Y: integer): byte;

implementation

{ The middle of its first cell. }
function TThing.X: integer;
begin
  Result := Column * 16 + 8;
end;

function TThing.Y: integer;
begin
  Result := Row * 16 + 8;
end;

function ObjectOf(Index: byte): nes.map_object;
begin
  Result := nes.get_object(Areas[Area].Map, Index);
end;

procedure ResetThing(Index: byte);
var
  Found: nes.map_object;
begin
  Found := ObjectOf(Index);
  with Thing[Index] do
  begin
    Kind := Found.Kind;
    Column := Found.X div 16;
    Row := Found.Y div 16;
    Columns := Found.Width div 16;
    Rows := Found.Height div 16;
    Opens := Found.Opens;
    State := Waiting;
  end;
end;

procedure ListThings;
var
  Index: byte;
begin
  LastThing := nes.object_count(Areas[Area].Map) - 1;
  for Index := 0 to LastThing do ResetThing(Index);
end;

{ A gate is passed over, since it may stand in a door. }
function ThingAt(X, Y: integer): byte;
var
  AtColumn, AtRow: byte;
begin
  AtColumn := word(X) div 16;
  AtRow := word(Y) div 16;
  for Result := LastThing downto 0 do
    with Thing[Result] do
      if (byte(AtColumn - Column) < Columns) and (byte(AtRow - Row) < Rows) and (Kind <> Vale.Gate) then exit;
  Result := Nothing;
end;

end.
