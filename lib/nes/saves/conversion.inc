{ Reading a copy that another version of the game wrote. Its description lists the leaves: each number, string or set,
  with a key made from its name, inside any arrays. The tables below list this version's. Each stored leaf is looked up
  by its key, and then each of its elements is carried over by its index.

      stored:  Hero.Gold: byte = 200      Keys: array[Red..Blue] of byte = (1, 2)
      loaded:  Hero.Gold: word = 200      Keys: array[Gold, Red, Blue] of byte = (0, 1, 2) }

type
  TLongTable = array[0..0] of longword;

const
  { Lists of names, each from one of NameLists up to the next. A name has a key and stands for a number. List 0 has the
    leaves, and each other the members of an enumeration. A former name has a row of its own. }
  NameLists: TNumberTable = (0); [generated];
  NameKeys: TLongTable = (0); [generated];
  NameNumbers: TLongTable = (0); [generated];

  LastLeaf = 0; [generated];
  { A bit for each kind that a leaf has. }
  LeafKindsUsed = 0; [generated];
  LeafKinds: TByteTable = (0); [generated];
  LeafSizes: TNumberTable = (0); [generated];
  { Where its first element is. }
  LeafVariables: TNumberTable = (0); [generated];
  LeafOffsets: TNumberTable = (0); [generated];
  { The list that names its values or its members, or 0. }
  LeafNames: TNumberTable = (0); [generated];
  { The range of those. }
  LeafLeast: TLongTable = (0); [generated];
  LeafMost: TLongTable = (0); [generated];
  { The arrays around it: how many, and the row of the outermost. }
  LeafDepths: TByteTable = (0); [generated];
  LeafArrays: TNumberTable = (0); [generated];
  { The row of the variant that it is in, or 0. }
  LeafVariants: TNumberTable = (0); [generated];

  HasSavedArrays = false; [generated];
  ArrayLevels: TByteTable = (0); [generated];
  ArrayFirsts: TLongTable = (0); [generated];
  ArrayCounts: TNumberTable = (0); [generated];
  ArrayStrides: TNumberTable = (0); [generated];
  ArrayNames: TNumberTable = (0); [generated];

  HasSavedVariants = false; [generated];
  VariantOuters: TNumberTable = (0); [generated];
  { Its tag: the arrays around it, its offset in the variable, and which of two bytes it has. }
  TagDepths: TByteTable = (0); [generated];
  TagOffsets: TNumberTable = (0); [generated];
  TagMasks: TNumberTable = (0); [generated];
  { Each range of values that chooses a variant. }
  LabelVariants: TNumberTable = (0); [generated];
  LabelLows: TNumberTable = (0); [generated];
  LabelSpans: TNumberTable = (0); [generated];

  Nowhere = $FFFF;
  { Goals of Convert, besides a place in the battery's RAM. }
  OnlyLook = $FFFF;
  IntoVariables = $FFFE;

  ArrayItem = 1;
  ArrayEndItem = 2;
  OffsetItem = 3;
  { A leaf's first byte has these, and its size if that is under 16. }
  FormHasNames = $80;
  FormKindShift = 4;
  UnsignedLeaf = 1;
  SignedLeaf = 2;
  FixedLeaf = 3;
  StringLeaf = 4;
  SetLeaf = 5;
  BytesLeaf = 6;
  MostArrays = 6;
  HasSavedNames = High(NameLists) > 1;
  SignBit = $80000000;

type
  TLeaf = 0..LastLeaf;
  { As the description has it. }
  TStoredArray = record
    Level: byte;
    Count, Stride: word;
    First: longword;
    Names: word;
  end;

{ With OnlyLook, whether the copy has any leaf that this version has. Otherwise, whether no value was lost. }
function Convert(Copy, Goal: word): boolean; noinline; [cold, acts];
var
  Description, Next: word;
  IsWhole: boolean;
  { The stored leaf, and the one that takes its values. }
  Kind: byte;
  Size, Names: word;
  Members: record First, Last: byte end;
  Leaf: TLeaf;
  { For each stored array that is open: where its item is, and the index that is next. }
  Depth: byte;
  Items, Indexes: array[1..MostArrays] of word;
  { Where the element at each level is. Level 0 is the leaf's first element. }
  Sources: array[0..MostArrays] of word;
  Targets: array[0..MostArrays] of pbyte;
  { Which of the leaf's arrays stands for each stored one, counting from 1; or 0. }
  Matches: array[1..MostArrays] of byte;
  { A value, an index or a key, on its way from one version's numbering to the other's. }
  Number: longword;
  IsNamed: boolean;

  function TakeByte: byte; noinline;
  begin
    Result := StoredByte(Next);
    inc(Next);
  end;

  function TakeWord: word; noinline;
  begin
    Result := StoredWord(Next);
    inc(Next, 2);
  end;

  function VariableAt(Which: word): pbyte; noinline;
  begin
    if SavesToFlash or (Goal = IntoVariables) then exit(SavedPlaces[Which]);
    Result := @SaveArea[Goal + SavedOffsets[Which]];
  end;

  procedure StartAfresh;
  var
    Which: 0..LastSaved;
    At: word;
    Target: pbyte;
  begin
    for Which := 0 to LastSaved do
    begin
      Target := VariableAt(Which);
      for At := 1 to SavedSizes[Which] do
        if SavedInitials[Which] = nil then Target[At - 1] := 0 else Target[At - 1] := SavedInitials[Which][At - 1];
    end;
  end;

  { Number is a key, and becomes what that stands for. }
  function FindName(List: word): boolean; noinline;
  var
    Row: word;
  begin
    Row := NameLists[List];
    while Row <> NameLists[List + 1] do
    begin
      if NameKeys[Row] = Number then
      begin
        Number := NameNumbers[Row];
        exit(true);
      end;
      inc(Row);
    end;
    Result := false;
  end;

  { If both versions name their numbers, gives Number the one that has its name now. False if none has. Stored names
    come in runs: a count, the first one's number, and their keys. }
  function Renumber(Stored, List: word): boolean; noinline;
  var
    Count: byte;
    Place: longword;
  begin
    IsNamed := true;
    if not HasSavedNames or (Stored = 0) or (List = 0) then exit(true);
    inc(Stored, Description);
    repeat
      Count := StoredByte(Stored);
      IsNamed := (Count <> 0) and (Stored < AreaBytes);
      if not IsNamed then exit(true);
      Place := Number - StoredLong(Stored + 1);
      inc(Stored, 5);
      if Place < Count then break;
      inc(Stored, 4 * Count);
    until false;
    Number := StoredLong(Stored + 4 * byte(Place));
    Result := FindName(List);
  end;

  { A number that is out of range becomes the nearest, but a member of an enumeration has no nearest. }
  procedure CarryNumber(Source: word; Target: pbyte);
  var
    At, Count: byte;
    IsBelow, IsAbove: boolean;
    Bias: longword;
  begin
    Number := 0;
    if (Kind <> UnsignedLeaf) and (StoredByte(Source + Size - 1) >= $80) then Number := $FFFFFFFF;
    Count := (Size - 1) and 3 + 1;
    if (Kind = FixedLeaf) and (LeafKinds[Leaf] <> FixedLeaf) then
    begin
      if StoredByte(Source) <> 0 then IsWhole := false;
      inc(Source);
      dec(Count);
    end;
    ReadStored(Source, @Number, Count);
    if odd(LeafKindsUsed shr FixedLeaf) and (Kind <> FixedLeaf) and (LeafKinds[Leaf] = FixedLeaf) then
      if (Kind = SignedLeaf) and (longint(Number) < -$10000) then
        Number := SignBit
      else if (Number > $10000) and ((Kind = UnsignedLeaf) or (Number < SignBit)) then
        Number := SignBit - 1
      else
        Number := Number shl 8;
    if not Renumber(Names, LeafNames[Leaf]) then
    begin
      IsWhole := false;
      exit;
    end;
    Bias := 0;
    if LeafKinds[Leaf] <> UnsignedLeaf then Bias := SignBit;
    IsBelow := Number xor Bias < LeafLeast[Leaf] xor Bias;
    IsAbove := Number xor Bias > LeafMost[Leaf] xor Bias;
    if (Number >= SignBit) and ((Kind = UnsignedLeaf) <> (Bias = 0)) and ((Names = 0) or (LeafNames[Leaf] = 0)) then
    begin
      IsBelow := Bias = 0;
      IsAbove := not IsBelow;
    end;
    if IsBelow or IsAbove then
    begin
      { A variable starts as 0 even if its type lacks that value. }
      if (Number = 0) and (Target^ = 0) then exit;
      IsWhole := false;
      if LeafNames[Leaf] <> 0 then exit;
      if IsBelow then Number := LeafLeast[Leaf] else Number := LeafMost[Leaf];
    end;
    for At := 0 to LeafSizes[Leaf] - 1 do Target[At] := pbyte(@Number)[At];
  end;

  procedure CarryString(Source: word; Target: pbyte);
  begin
    Target^ := StoredByte(Source);
    if Target^ >= LeafSizes[Leaf] then
    begin
      Target^ := LeafSizes[Leaf] - 1;
      IsWhole := false;
    end;
    ReadStored(Source + 1, Target + 1, Target^);
  end;

  procedure CarrySet(Source: word; Target: pbyte);
  var
    Member, Bit: byte;
    IsIn: boolean;
  begin
    for Member := Members.First to Members.Last do
    begin
      IsIn := odd(StoredByte(Source + Member shr 3) shr (Member and 7));
      Number := Member;
      if Renumber(Names, LeafNames[Leaf]) and IsNamed and (Number >= LeafLeast[Leaf]) and (Number <= LeafMost[Leaf]) then
      begin
        Bit := 1 shl (byte(Number) and 7);
        Target[byte(Number) shr 3] := Target[byte(Number) shr 3] and not Bit or Bit * ord(IsIn);
      end
      else if IsIn then
        IsWhole := false;
    end;
  end;

  { A tag comes before the fields of its variants, so it has been carried over already. }
  function IsInChosenVariant: boolean;
  var
    Variant, Row: word;
    Level: byte;
    Tag: pword;
  begin
    Variant := LeafVariants[Leaf];
    Result := true;
    while Result and (Variant <> 0) do
    begin
      Level := Depth;
      while (Level <> 0) and ((Matches[Level] = 0) or (Matches[Level] > TagDepths[Variant])) do dec(Level);
      Tag := pword(Targets[Level] - LeafOffsets[Leaf] + TagOffsets[Variant]);
      Result := false;
      for Row := 0 to High(LabelVariants) do
        if (LabelVariants[Row] = Variant) and ((Tag^ - LabelLows[Row]) and TagMasks[Variant] <= LabelSpans[Row]) then
          Result := true;
      Variant := VariantOuters[Variant];
    end;
  end;

  procedure CarryElement; noinline;
  begin
    if HasSavedVariants and not IsInChosenVariant then exit;
    if (Kind <= FixedLeaf) and (LeafKinds[Leaf] <= FixedLeaf) then
      CarryNumber(Sources[Depth], Targets[Depth])
    else if Kind <> LeafKinds[Leaf] then
      IsWhole := false
    else if odd(LeafKindsUsed shr StringLeaf) and (Kind = StringLeaf) then
      CarryString(Sources[Depth], Targets[Depth])
    else if odd(LeafKindsUsed shr SetLeaf) and (Kind = SetLeaf) then
      CarrySet(Sources[Depth], Targets[Depth])
    else if odd(LeafKindsUsed shr BytesLeaf) then
      ReadStored(Sources[Depth], Targets[Depth], LeafSizes[Leaf]);
  end;

  { If an array has come or gone, the others are told by their place in the leaf's name. }
  procedure MatchArrays;
  var
    Level, Own: byte;
  begin
    for Level := 1 to Depth do
    begin
      Matches[Level] := 0;
      if HasSavedArrays then
        for Own := 1 to LeafDepths[Leaf] do
          if (Depth = LeafDepths[Leaf]) and (Own = Level) or (Depth <> LeafDepths[Leaf])
            and (ArrayLevels[LeafArrays[Leaf] + Own - 1] = StoredByte(Items[Level])) then Matches[Level] := Own;
    end;
  end;

  { Sets the level's target, for its index. Of an array that has gone, only the first element has one. }
  function FindTarget(Level: byte; const Stored: TStoredArray): boolean;
  var
    Row: word;
  begin
    Targets[Level] := Targets[Level - 1];
    Result := Indexes[Level] = 0;
    if HasSavedArrays and (Matches[Level] <> 0) then
    begin
      Row := LeafArrays[Leaf] + Matches[Level] - 1;
      Number := Stored.First + Indexes[Level];
      Result := Renumber(Stored.Names, ArrayNames[Row]);
      { An enumeration with numbers of its own leaves gaps. }
      if not IsNamed then exit(false);
      dec(Number, ArrayFirsts[Row]);
      Result := Result and (Number < ArrayCounts[Row]);
      inc(Targets[Level], word(word(Number) * ArrayStrides[Row]));
    end;
    if not Result then IsWhole := false;
  end;

  { It counts through the indexes as an odometer does. }
  procedure CarryElements;
  var
    Level, Loaded: byte;
    Stored: TStoredArray;
    HasTarget: boolean;
  begin
    MatchArrays;
    Level := 1;
    Loaded := 0;
    Indexes[1] := 0;
    repeat
      if Loaded <> Level then ReadStored(Items[Level], @Stored, SizeOf(Stored));
      Loaded := Level;
      if Indexes[Level] = Stored.Count then
      begin
        dec(Level);
        continue;
      end;
      if Indexes[Level] = 0 then Sources[Level] := Sources[Level - 1] else inc(Sources[Level], Stored.Stride);
      HasTarget := FindTarget(Level, Stored);
      inc(Indexes[Level]);
      if not HasTarget then continue;
      if Level = Depth then
        CarryElement
      else
      begin
        inc(Level);
        Indexes[Level] := 0;
      end;
    until Level = 0;
  end;

  { Returns whether this version has it. }
  function TakeLeaf(Form: byte): boolean;
  begin
    Kind := Form shr FormKindShift and 7;
    Number := StoredLong(Next);
    inc(Next, 4);
    Size := Form and (1 shl FormKindShift - 1);
    if Size = 0 then Size := TakeWord;
    Names := 0;
    if Form >= FormHasNames then Names := TakeWord;
    if Kind = SetLeaf then word(Members) := TakeWord;
    Result := FindName(0);
    Leaf := TLeaf(Number);
  end;

var
  Item: byte;
begin
  Sources[0] := Copy + AtValues;
  Description := Sources[0] + StoredWord(Copy + AtValueBytes);
  Next := Description;
  IsWhole := true;
  Depth := 0;
  if Goal <> OnlyLook then StartAfresh;
  while Next < AreaBytes do
  begin
    Item := TakeByte;
    if (Item = ArrayItem) and (Depth < MostArrays) then
    begin
      inc(Depth);
      Items[Depth] := Next;
      inc(Next, SizeOf(TStoredArray));
    end
    else if (Item = ArrayEndItem) and (Depth <> 0) then
      dec(Depth)
    else if Item = OffsetItem then
      Sources[0] := Copy + AtValues + TakeWord
    else if Item < 1 shl FormKindShift then
      break
    else
    begin
      if not TakeLeaf(Item) then
        IsWhole := false
      else if Goal = OnlyLook then
        exit(true)
      else
      begin
        Targets[0] := VariableAt(LeafVariables[Leaf]) + LeafOffsets[Leaf];
        if Depth = 0 then CarryElement else CarryElements;
      end;
      inc(Sources[0], Size);
    end;
  end;
  Result := IsWhole and (Goal <> OnlyLook);
end;
