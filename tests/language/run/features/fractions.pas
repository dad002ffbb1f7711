program Fractions;
uses Math, SysUtils;
const
  Gravity = 0.3;
  Jump = round(4.5 * 256);
  Half: fixed = 0.5;
  Turn: real = 2 * pi;
  Waves: array[0..3] of shortfixed = (sin(0), sin(Turn / 12), cos(pi), sqrt(2));
  Heights: array[0..2] of byte = (round(100 * sin(pi / 6)), trunc(power(2, 7.5)), round(exp(ln(9) / 2)));
type
  TBall = record X, Y: fixed; Speed: shortfixed end;
var
  A, B: fixed;
  S: shortfixed = -1.25;
  Balls: array[0..2] of TBall;
  I, Fault: integer;
  L: longint;
  Text: string[12];

function Mean(P, Q: fixed): fixed;
begin
  Result := (P + Q) / 2;
end;

function Halved(P: fixed; Times: byte): fixed;
begin
  if Times = 0 then exit(P);
  Result := Halved(P, Times - 1) * Half + P - P;
end;

procedure Show(N: longint); overload; begin write('whole ') end;
procedure Show(F: fixed); overload; begin write('fraction ') end;

begin
  writeln(sizeof(A), ' ', sizeof(S), ' ', Jump, ' ', low(fixed), ' ', high(fixed), ' ', high(shortfixed):0:8);
  writeln(Gravity, ' ', pi:8:4, ' ', 7 / 2, ' ', 1e3:0:0, ' ', 2.5e-1, ' ', 4 * arctan(1) = pi, ' ', round(2.5), round(3.5));
  writeln(Waves[1], ' ', Waves[2], ' ', Waves[3], ' ', Heights[0], ' ', Heights[1], ' ', Heights[2]);
  A := 1.5;
  B := Gravity;
  I := 7;
  writeln(A + B, ' ', B - A, ' ', A * S, ' ', A / S, ' ', -A, ' ', A * I, ' ', I / 2, ' ', I / A, ' ', I + A, ' ', A mod 0.4);
  writeln(trunc(S), ' ', floor(S), ' ', ceil(S), ' ', round(S), ' ', round(A), ' ', round(A + 1), ' ', int(S), ' ', frac(S));
  writeln(abs(S), ' ', sqr(S), ' ', sqrt(A + 0.75), ' ', sqrt(I * 7000000 div 49));
  writeln(A:7:2, S:7:1, B:0:8, B:3:0, A:6, '|', A * 6.66:0:1);
  L := 2000000000;
  writeln(A > 1, ' ', A < I, ' ', S = -1.25, ' ', B = Gravity, ' ', A < L, ' ', -L < A, ' ', A < 1e9);
  L := 2501;
  writeln(round(L / 1000), ' ', ceil(L / 2500), ' ', L * 4000 / 100000);
  A := 30000;
  writeln(Mean(A, A + 1), ' ', A * 100.5, ' ', Halved(A, 4));
  A += A;
  inc(B);
  dec(B, 0.25);
  B /= 2;
  writeln(A, ' ', B, ' ', fixed(I), ' ', shortfixed(I * 20 + Half));
  for I := 0 to 2 do
    with Balls[I] do
    begin
      Speed := I * S;
      X := X + Speed;
    end;
  S := -3;
  for I := 1 to 99 do S := S * 0.9;
  writeln(Balls[2].X, ' ', S, ' ', Max(B, 2), ' ', nes.clamp(A, -4.5, 4.5), ' ', Sign(-B), ' ', FloatToStr(S), FloatToStr(B));
  Show(I); Show(B); Show(0.5); writeln;
  str(B:8:3, Text);
  val('-12.3', A, Fault);
  write(Text, ' ', A, ' ', Fault, ' ');
  val('200.5', S, Fault);
  write(Fault, ' ');
  val('1.5x', S, Fault);
  writeln(Fault);
end.
