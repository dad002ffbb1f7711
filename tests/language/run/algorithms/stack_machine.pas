program Machine;
type
  TOp = (opPush, opLoad, opStore, opAdd, opMul, opLess, opJumpIf, opPrint, opHalt);
  TInstruction = packed record Op: TOp; Arg: ShortInt; end;
const
  Code: array[0..18] of TInstruction = (
    (Op: opPush; Arg: 1), (Op: opStore; Arg: 0), (Op: opLoad; Arg: 1), (Op: opPush; Arg: 1), (Op: opAdd; Arg: 0),
    (Op: opStore; Arg: 1), (Op: opLoad; Arg: 0), (Op: opLoad; Arg: 1), (Op: opMul; Arg: 0), (Op: opStore; Arg: 0),
    (Op: opLoad; Arg: 0), (Op: opPrint; Arg: 0), (Op: opLoad; Arg: 1), (Op: opPush; Arg: 10), (Op: opLess; Arg: 0),
    (Op: opJumpIf; Arg: -14), (Op: opPush; Arg: -1), (Op: opPrint; Arg: 0), (Op: opHalt; Arg: 0));
var
  Stack: record Top: Integer; Items: array[1..8] of LongInt; end;
  Memory: array[0..1] of LongInt = (0, 0);
  PC: Integer = 0;

procedure Push(V: LongInt);
begin with Stack do begin Inc(Top); Items[Top] := V; end; end;

function Pop: LongInt;
begin with Stack do begin Pop := Items[Top]; Dec(Top); end; end;

var B: LongInt;
begin
  Stack.Top := 0;
  while True do
    with Code[PC] do
    begin
      Inc(PC);
      case Op of
        opPush: Push(Arg);
        opLoad: Push(Memory[Arg]);
        opStore: Memory[Arg] := Pop;
        opAdd: Push(Pop + Pop);
        opMul: Push(Pop * Pop);
        opLess: begin B := Pop; Push(Ord(Pop < B)); end;
        opJumpIf: if Pop <> 0 then Inc(PC, Arg);
        opPrint: WriteLn(Pop:8);
        opHalt: Break;
      end;
    end;
  WriteLn('halted at ', PC);
end.
