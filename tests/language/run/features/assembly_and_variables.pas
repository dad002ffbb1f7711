{ Assembly that names locals in recursion, follows pointers, and calls back. }
program AssemblyAndVariables;
type
  TPair = record A, B: byte end;
const
  Step: byte = 3;
var
  X, Zero, Value, Level, Total: byte;
  Pair: TPair;
  Ptr: pbyte;

function Sum(N: byte): byte;
var
  T: byte;
begin
  if N = 0 then exit(0);
  asm
    lda N
    sta T
  end;
  Result := Sum(N - 1);
  asm
    lda Result
    clc
    adc T
    sta Result
  end;
end;

procedure Lend(var Outer: byte; N: byte);
var
  Own: array[0..5] of byte;

  procedure Step;
  begin
    asm
      inc Own+5
    end;
  end;

begin
  Own[5] := N;
  Step;
  if N > 0 then Lend(Own[5], N - 1);
  asm
    ldy #0
    lda (Outer),y
    clc
    adc Own[5]
    sta (Outer),y
  end;
end;

procedure Down;
var
  Mine, Kept: byte;
begin
  if Level = 0 then exit;
  Kept := Level * 10;
  asm
    lda Level
    sta Mine
    dec Level
    jsr Down
    lda Total
    clc
    adc Mine
    sta Total
  end;
  inc(Total, Kept);
end;

procedure Poke; noinline;
begin
  asm
    lda Value
    ldy Zero
    sta (Ptr),y
  end;
end;

procedure Peek; noinline;
begin
  asm
    ldy Zero
    lda (Ptr),y
    sta Value
  end;
end;

procedure Show(Copy: TPair);
begin
  Poke;
  writeln(Copy.B, ' ', Pair.B);
end;

procedure Early; assembler;
asm
  lda X
  beq Leave
  inc X
  rts
Leave:
  lda Step
  sta X
end;

function Doubled(N: byte): byte;
begin
  asm
    lda N
    asl a
    sta Result
    bcs TooLarge
    rts
  TooLarge:
  end;
  Result := 255;
end;

procedure Tail;
begin
  asm
    jmp Early
  end;
end;

begin
  writeln(Sum(4));
  Lend(X, 3);
  writeln(X);
  Level := 3;
  Down;
  writeln(Total);
  Ptr := @X;
  Value := 9;
  X := 1;
  Poke;
  writeln(X);
  X := 4;
  Peek;
  X := 0;
  writeln(Value);
  Ptr := @Pair.B;
  Show(Pair);
  Early;
  Early;
  Tail;
  writeln(X, ' ', Doubled(X), ' ', Doubled(200));
end.
