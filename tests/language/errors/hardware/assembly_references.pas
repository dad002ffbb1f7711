program AssemblyReferences;
type
  TPair = record A, B: byte end;

procedure Step(var Count: byte; const Pair: TPair);
begin
  asm
    inc Count
    lda Pair.B
  end;
end;

begin
end.
