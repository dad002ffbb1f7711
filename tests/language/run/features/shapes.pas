unit Shapes;
{$mode objfpc}{$modeswitch advancedrecords}

interface

type
  TVector = record
  public
    const Longest = 100;
  var
    X, Y: integer;
    class var Made: byte;
    constructor Create(AX, AY: integer);
    class function Zero: TVector; static;
    class operator +(const A, B: TVector): TVector;
    class operator -(const A: TVector): TVector;
    class operator *(const A: TVector; N: integer): TVector;
    class operator =(const A, B: TVector): boolean;
    function Dot(const Other: TVector): longint;
    function Size: longint; inline;
    procedure Scale(N: integer); overload;
    procedure Scale(NX, NY: integer); overload;
  end;

  TFigure = object
  private
    FHealth: byte;
    procedure SetHealth(Value: byte);
  protected
    Hits: byte;
  public
    Place: TVector;
    constructor Init(AX: integer);
    destructor Done;
    procedure Hurt(Amount: byte = 1);
    property Health: byte read FHealth write SetHealth;
  end;

implementation

constructor TVector.Create(AX, AY: integer);
begin
  X := AX;
  Self.Y := AY;
  inc(Made);
end;

class function TVector.Zero: TVector;
begin
  Result := TVector.Create(0, 0);
end;

class operator TVector.+(const A, B: TVector): TVector;
begin
  Result.X := A.X + B.X;
  Result.Y := A.Y + B.Y;
end;

class operator TVector.-(const A: TVector): TVector;
begin
  Result := A * -1;
end;

class operator TVector.*(const A: TVector; N: integer): TVector;
begin
  Result := A;
  Result.Scale(N);
end;

class operator TVector.=(const A, B: TVector): boolean;
begin
  Result := (A.X = B.X) and (A.Y = B.Y);
end;

function TVector.Dot(const Other: TVector): longint;
begin
  Dot := X * Other.X + Y * Other.Y;
end;

function TVector.Size: longint;
begin
  Result := Dot(Self);
end;

procedure TVector.Scale(N: integer);
begin
  Scale(N, N);
end;

procedure TVector.Scale(NX, NY: integer);
begin
  X := X * NX;
  Y := Y * NY;
end;

constructor TFigure.Init(AX: integer);
begin
  Place.Create(AX, 0);
  Health := 200;
  Hits := 0;
end;

destructor TFigure.Done;
begin
  writeln('gone after ', Hits);
end;

procedure TFigure.SetHealth(Value: byte);
begin
  if Value > 9 then FHealth := 9 else FHealth := Value;
end;

procedure TFigure.Hurt(Amount: byte);
begin
  Health := Health - Amount;
  inc(Hits);
end;

end.
