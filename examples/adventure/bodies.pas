{ Anything that moves over the map. }
unit Bodies;

interface

uses Assets, Stage;

type
  TWay = (South, North, East, West);

  { X and Y are the middle of where it stands. }
  TBody = object
    X, Y: fixed;
    SpeedX, SpeedY: shortfixed;
    procedure Place(AtX, AtY: integer);
    procedure Stop;
    procedure Head(Way: TWay; Speed: shortfixed);
    procedure Aim(Angle: byte; Speed: shortfixed);
    procedure Fly;
    { Each moves along one axis, unless a cell with one of the flags is in the way. }
    function MoveAcross(Walls: byte): boolean;
    function MoveUpOrDown(Walls: byte): boolean;
    function IsNear(AtX, AtY: integer; Reach: byte): boolean;
    function AngleTo(const Other: TBody): byte;
    function WayTo(const Other: TBody): TWay;
  end;

const
  WayX: array[TWay] of shortint = (0, 0, 1, -1);
  WayY: array[TWay] of shortint = (1, -1, 0, 0);
  Opposite: array[TWay] of TWay = (North, South, West, East);
  { Sheets face east. }
  FlipFor: array[TWay] of byte = (0, 0, 0, nes.flip_x);
  { Half the width of a body's feet. }
  Foot = 5;

function AnyWay: TWay;

implementation

function AnyWay: TWay;
begin
  Result := TWay(nes.random(4));
end;

procedure TBody.Place(AtX, AtY: integer);
begin
  X := AtX;
  Y := AtY;
  Stop;
end;

procedure TBody.Stop;
begin
  SpeedX := 0;
  SpeedY := 0;
end;

procedure TBody.Head(Way: TWay; Speed: shortfixed);
begin
  Stop;
  case Way of
    South: SpeedY := Speed;
    North: SpeedY := -Speed;
    East: SpeedX := Speed;
    West: SpeedX := -Speed;
  end;
end;

procedure TBody.Aim(Angle: byte; Speed: shortfixed);
begin
  SpeedX := Speed * nes.cos(Angle) / 128;
  SpeedY := Speed * nes.sin(Angle) / 128;
end;

procedure TBody.Fly;
begin
  X += SpeedX;
  Y += SpeedY;
end;

{ Only a step into another cell can meet a wall, and that is one step in ten. }
function Crosses(From, Onto: integer): boolean; inline;
begin
  Result := lo(word(From xor Onto)) >= 16;
end;

function TBody.MoveAcross(Walls: byte): boolean;
var
  Side: shortint;
  Edge: integer;
begin
  if SpeedX = 0 then exit(true);
  if SpeedX < 0 then Side := -Foot else Side := Foot;
  Edge := floor(X + SpeedX) + Side;
  Result := not Crosses(floor(X) + Side, Edge)
    or ((nes.cell_flags(Edge, floor(Y) - Foot) or nes.cell_flags(Edge, floor(Y) + Foot)) and Walls = 0);
  if Result then X += SpeedX;
end;

function TBody.MoveUpOrDown(Walls: byte): boolean;
var
  Side: shortint;
  Edge: integer;
begin
  if SpeedY = 0 then exit(true);
  if SpeedY < 0 then Side := -Foot else Side := Foot;
  Edge := floor(Y + SpeedY) + Side;
  Result := not Crosses(floor(Y) + Side, Edge)
    or ((nes.cell_flags(floor(X) - Foot, Edge) or nes.cell_flags(floor(X) + Foot, Edge)) and Walls = 0);
  if Result then Y += SpeedY;
end;

function TBody.IsNear(AtX, AtY: integer; Reach: byte): boolean;
begin
  Result := (word(floor(X) - AtX + Reach) <= 2 * Reach) and (word(floor(Y) - AtY + Reach) <= 2 * Reach);
end;

function TBody.AngleTo(const Other: TBody): byte;
begin
  Result := nes.angle_to(integer(floor(Other.X) - floor(X)), integer(floor(Other.Y) - floor(Y)));
end;

function TBody.WayTo(const Other: TBody): TWay;
var
  Across, Down: integer;
begin
  Across := floor(Other.X) - floor(X);
  Down := floor(Other.Y) - floor(Y);
  if abs(Across) > abs(Down) then
    if Across > 0 then Result := East else Result := West
  else if Down > 0 then Result := South else Result := North;
end;

end.
