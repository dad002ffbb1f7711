{ A title screen's letters glide along eased paths, each value driven through a pointer, and then become sprites. }
program Tweens;
{$I ../port.inc}
const
  Letters = 6;
  MaxTweens = 2 * Letters;
type
  TEase = function(T: byte): byte;
  TTween = record
    Value: ^byte;
    Ease: TEase;
    From, Goal, Rate, Time, Delay: byte;
  end;
var
  Running: array[0..MaxTweens - 1] of TTween;
  LetterX, LetterY: array[0..Letters - 1] of byte;
  Oam: array[0..Letters * 16 - 1] of byte;
  Count, Luck, Frame, N: byte;

function Scale(A, B: byte): byte;
begin
  Result := hi(word(word(A) * B));
end;

function Linear(T: byte): byte;
begin
  Result := T;
end;

function SpeedUp(T: byte): byte;
begin
  Result := Scale(T, T);
end;

function SlowDown(T: byte): byte;
begin
  Result := 255 - SpeedUp(255 - T);
end;

function Smooth(T: byte): byte;
begin
  if T < 128 then Result := SpeedUp(T * 2) shr 1 else Result := 128 + SlowDown((T - 128) * 2) shr 1;
end;

function Bounce(T: byte): byte;
begin
  if T < 128 then Result := SpeedUp(T * 2)
  else if T < 192 then Result := 255 - SlowDown((T - 128) * 4) shr 2
  else Result := 192 + SpeedUp((T - 192) * 4) shr 2;
end;

const
  Eases: array[0..4] of TEase = (@Linear, @SpeedUp, @SlowDown, @Smooth, @Bounce);

procedure Start(var Target: byte; NewGoal, Style, Wait: byte);
begin
  with Running[Count] do
  begin
    Value := @Target;
    Ease := Eases[Style];
    From := Target;
    Goal := NewGoal;
    Rate := 8 + Luck and 7;
    Time := 0;
    Delay := Wait;
  end;
  inc(Count);
end;

procedure NextScene;
var
  I: byte;
begin
  for I := 0 to Letters - 1 do
  begin
    Start(LetterX[I], 16 + Luck shr 2 + I * 24, (Luck + I) mod 5, I * 2);
    Start(LetterY[I], 24 + (Luck xor (I * 37)) and 127, 4 - I mod 5, I);
  end;
end;

{ False once the tween is over. }
function Advance(var T: TTween): boolean;
var
  Along: byte;
begin
  Result := true;
  if T.Delay > 0 then dec(T.Delay)
  else if T.Time > 255 - T.Rate then
  begin
    T.Value^ := T.Goal;
    Result := false;
  end
  else
  begin
    inc(T.Time, T.Rate);
    Along := T.Ease(T.Time);
    if T.Goal >= T.From then T.Value^ := T.From + Scale(T.Goal - T.From, Along)
    else T.Value^ := T.From - Scale(T.From - T.Goal, Along);
  end;
end;

procedure RunTweens;
var
  I: byte;
begin
  if Count = 0 then NextScene;
  I := 0;
  while I < Count do
    if Advance(Running[I]) then inc(I)
    else
    begin
      dec(Count);
      Running[I] := Running[Count];
    end;
end;

procedure DrawLetters;
var
  I, Part, At: byte;
begin
  At := 0;
  for I := 0 to Letters - 1 do
    for Part := 0 to 3 do
    begin
      Oam[At] := LetterY[I] + (Part and 2) * 4;
      Oam[At + 1] := $40 + I * 4 + Part;
      Oam[At + 2] := (Frame shr 3 + I) and 3;
      Oam[At + 3] := LetterX[I] + (Part and 1) * 8;
      inc(At, 4);
    end;
end;

begin
  for N := 0 to Letters - 1 do
  begin
    LetterX[N] := Rand shr 1;
    LetterY[N] := Rand shr 1;
  end;
  for Frame := 1 to 90 do
  begin
    Luck := Rand;
    StartCount;
    RunTweens;
    DrawLetters;
    StopCount;
    for N := 0 to High(Oam) do Mix(Oam[N]);
  end;
  Finish;
end.
