{ A cut-scene interpreter: four threads, forty opcodes, a stack of words. }
program Vm;
{$I ../port.inc}
{$packenum 1}
type
  TOp = (opNop, opPush, opPushW, opDup, opDrop, opSwap, opOver, opAdd, opSub, opAnd, opOr, opXor, opShl, opShr, opNeg, opEq, opLt, opNot, opLoad, opStore, opInc, opDec, opJump, opJz, opJnz, opCall, opRet, opWait, opSetFlag, opClrFlag, opTestFlag, opSelect, opMoveBy, opFace, opGetX, opGetY, opSay, opSound, opCamera, opRandom);
  TThread = record
    PC, Link: word;
    Delay, Actor: byte;
  end;
  TActor = record
    X, Y: smallint;
    Facing: byte;
  end;
const
  Script: array[0..699] of byte = (
    1, 0, 31, 1, 6, 19, 0, 39, 1, 3, 9, 3, 33, 25, 37, 0, 21, 0, 18, 0,
    24, 7, 0, 36, 5, 72, 69, 76, 76, 79, 28, 9, 27, 2, 22, 0, 0, 3, 1, 1,
    9, 23, 55, 0, 1, 2, 9, 1, 1, 8, 1, 0, 5, 32, 26, 1, 1, 8, 14, 1,
    0, 32, 27, 1, 26, 1, 1, 31, 30, 9, 17, 24, 85, 0, 29, 9, 37, 3, 34, 35,
    7, 12, 38, 20, 1, 34, 2, 200, 0, 16, 23, 103, 0, 1, 3, 1, 1, 32, 27, 1,
    22, 68, 0, 2, 106, 255, 1, 0, 32, 36, 3, 66, 89, 69, 22, 68, 0, 1, 0, 19,
    2, 1, 1, 19, 3, 1, 8, 19, 4, 18, 2, 18, 3, 6, 7, 19, 2, 19, 3, 21,
    4, 18, 4, 24, 129, 0, 18, 2, 39, 11, 13, 18, 1, 10, 19, 5, 0, 27, 1, 22,
    117, 0, 1, 2, 31, 39, 1, 7, 9, 3, 1, 3, 15, 23, 180, 0, 37, 7, 28, 33,
    3, 1, 5, 16, 24, 198, 0, 4, 29, 33, 18, 5, 38, 27, 1, 22, 162, 0, 1, 3,
    9, 25, 37, 0, 30, 33, 23, 162, 0, 36, 4, 79, 85, 67, 72, 27, 1, 22, 162, 0,
    68, 32, 130, 60, 253, 230, 241, 194, 107, 48, 249, 14, 199, 221, 1, 228, 136, 117, 52, 162,
    15, 11, 13, 4, 195, 110, 216, 14, 113, 224, 253, 119, 176, 118, 112, 235, 148, 11, 213, 51,
    95, 151, 61, 170, 216, 97, 155, 145, 255, 201, 17, 245, 124, 206, 212, 88, 187, 191, 44, 224,
    55, 83, 201, 189, 250, 15, 240, 22, 157, 201, 87, 86, 116, 6, 102, 118, 207, 176, 180, 235,
    137, 2, 196, 66, 105, 218, 28, 246, 186, 102, 211, 248, 182, 212, 177, 0, 169, 234, 14, 117,
    90, 92, 46, 130, 16, 36, 42, 8, 231, 7, 143, 127, 137, 56, 94, 176, 148, 35, 85, 81,
    130, 86, 139, 150, 232, 164, 254, 242, 58, 12, 159, 197, 175, 215, 96, 132, 55, 129, 107, 221,
    10, 115, 9, 203, 74, 18, 82, 228, 218, 112, 230, 114, 15, 202, 164, 218, 30, 152, 64, 108,
    24, 156, 36, 39, 158, 152, 81, 213, 129, 66, 4, 19, 111, 235, 87, 19, 193, 102, 177, 50,
    105, 221, 99, 252, 53, 199, 151, 255, 8, 166, 205, 144, 9, 80, 102, 167, 69, 173, 219, 109,
    136, 49, 194, 176, 248, 120, 33, 20, 43, 68, 86, 85, 109, 137, 170, 130, 188, 173, 174, 58,
    149, 120, 250, 69, 53, 164, 20, 208, 37, 194, 75, 64, 174, 58, 193, 39, 114, 41, 136, 186,
    151, 58, 234, 141, 55, 23, 151, 6, 7, 46, 211, 58, 20, 96, 122, 215, 82, 59, 230, 85,
    123, 81, 52, 222, 193, 150, 129, 244, 161, 51, 106, 162, 20, 13, 5, 151, 163, 230, 200, 160,
    204, 32, 32, 162, 233, 57, 128, 110, 240, 182, 132, 93, 106, 157, 101, 126, 184, 41, 143, 45,
    229, 46, 173, 116, 199, 157, 21, 167, 95, 162, 155, 125, 171, 51, 47, 125, 112, 10, 124, 205,
    37, 137, 36, 38, 11, 5, 148, 183, 252, 240, 78, 51, 167, 39, 88, 91, 76, 72, 163, 156,
    54, 150, 64, 105, 72, 16, 161, 105, 91, 153, 221, 80, 24, 126, 129, 32, 228, 220, 128, 224,
    232, 5, 202, 173, 87, 132, 248, 12, 213, 9, 31, 181, 70, 64, 70, 132, 141, 203, 205, 88,
    45, 119, 248, 3, 90, 162, 224, 115, 122, 160, 253, 245, 115, 211, 172, 140, 112, 24, 36, 188,
    81, 104, 159, 152, 153, 190, 84, 237, 43, 63, 193, 90, 79, 128, 218, 111, 26, 253, 201, 178,
    196, 84, 20, 46, 130, 51, 136, 42, 71, 41, 227, 123, 195, 221, 203, 84, 166, 224, 64, 249,
    108, 61, 220, 209, 60, 151, 142, 127, 193, 2, 97, 224, 10, 15, 124, 133, 105, 88, 145, 75,
    102, 139, 159, 128, 228, 86, 182, 251, 215, 62, 106, 196, 104, 145, 55, 12, 60, 6, 151, 69);
  Entry: array[0..3] of word = (0, 65, 117, 162);
var
  Threads: array[0..3] of TThread;
  Actors: array[0..7] of TActor;
  Stack: array[0..31] of smallint;
  Vars: array[0..15] of smallint;
  Flags: array[0..31] of byte;
  Text: array[0..63] of byte;
  PC, Seed: word;
  CameraX: smallint;
  SP, TextAt, LastSound, N, Frame: byte;

function Fetch: byte;
begin
  Result := Script[PC];
  inc(PC);
end;

function FetchWord: word;
var
  L: byte;
begin
  L := Fetch;
  Result := word(Fetch) shl 8 or L;
end;

procedure Push(V: smallint);
begin
  Stack[SP] := V;
  inc(SP);
end;

function Pop: smallint;
begin
  dec(SP);
  Result := Stack[SP];
end;

function NextRandom: byte;
begin
  if odd(Seed) then Seed := (Seed shr 1) xor $B400 else Seed := Seed shr 1;
  Result := lo(Seed);
end;

procedure Say;
var
  Count: byte;
begin
  Count := Fetch;
  while Count > 0 do
  begin
    Text[TextAt] := Fetch;
    TextAt := (TextAt + 1) and 63;
    dec(Count);
  end;
end;

procedure Run(var T: TThread);
var
  A, B: smallint;
  Target: word;
  I: byte;
begin
  PC := T.PC;
  repeat
    case TOp(Fetch) of
      opNop: ;
      opPush: Push(Fetch);
      opPushW: Push(smallint(FetchWord));
      opDup: Push(Stack[SP - 1]);
      opDrop: dec(SP);
      opSwap: begin B := Pop; A := Pop; Push(B); Push(A); end;
      opOver: Push(Stack[SP - 2]);
      opAdd: begin B := Pop; A := Pop; Push(A + B); end;
      opSub: begin B := Pop; A := Pop; Push(A - B); end;
      opAnd: begin B := Pop; A := Pop; Push(A and B); end;
      opOr: begin B := Pop; A := Pop; Push(A or B); end;
      opXor: begin B := Pop; A := Pop; Push(A xor B); end;
      opShl: Push(Pop shl 1);
      opShr: Push(word(Pop) shr 1);
      opNeg: Push(-Pop);
      opEq: begin B := Pop; A := Pop; Push(ord(A = B)); end;
      opLt: begin B := Pop; A := Pop; Push(ord(A < B)); end;
      opNot: Push(ord(Pop = 0));
      opLoad: Push(Vars[Fetch]);
      opStore: begin I := Fetch; Vars[I] := Pop; end;
      opInc: begin I := Fetch; inc(Vars[I]); end;
      opDec: begin I := Fetch; dec(Vars[I]); end;
      opJump: PC := FetchWord;
      opJz: begin Target := FetchWord; if Pop = 0 then PC := Target; end;
      opJnz: begin Target := FetchWord; if Pop <> 0 then PC := Target; end;
      opCall: begin Target := FetchWord; T.Link := PC; PC := Target; end;
      opRet: PC := T.Link;
      opWait:
        begin
          T.Delay := Fetch;
          T.PC := PC;
          exit;
        end;
      opSetFlag: begin I := Fetch; Flags[I shr 3] := Flags[I shr 3] or (1 shl (I and 7)); end;
      opClrFlag: begin I := Fetch; Flags[I shr 3] := Flags[I shr 3] and not (1 shl (I and 7)); end;
      opTestFlag: begin I := Fetch; Push(ord(Flags[I shr 3] and (1 shl (I and 7)) <> 0)); end;
      opSelect: T.Actor := Pop;
      opMoveBy:
        with Actors[T.Actor] do
        begin
          Y := Y + Pop;
          X := X + Pop;
        end;
      opFace: Actors[T.Actor].Facing := Pop;
      opGetX: Push(Actors[T.Actor].X);
      opGetY: Push(Actors[T.Actor].Y);
      opSay: Say;
      opSound: LastSound := Fetch;
      opCamera: CameraX := Pop;
      opRandom: Push(NextRandom);
    end;
  until false;
end;

procedure Tick;
var
  I: byte;
begin
  for I := 0 to 3 do
  begin
    dec(Threads[I].Delay);
    if Threads[I].Delay = 0 then Run(Threads[I]);
  end;
end;

begin
  Seed := RandWord or 1;
  for N := 0 to 3 do
  begin
    Threads[N].PC := Entry[N];
    Threads[N].Delay := (Rand and 1) + 1;
    Actors[N].X := Rand;
    Actors[N].Y := Rand;
  end;
  for Frame := 1 to 40 do
  begin
    StartCount;
    Tick;
    StopCount;
    for N := 0 to 3 do
    begin
      MixWord(Actors[N].X);
      MixWord(Actors[N].Y);
      Mix(Actors[N].Facing);
    end;
    MixWord(CameraX);
    Mix(LastSound);
  end;
  for N := 0 to 63 do Mix(Text[N]);
  Finish;
end.
