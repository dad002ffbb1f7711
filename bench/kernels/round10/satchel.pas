{ A grid inventory: loot is stacked or fitted into free cells, and a full bag is repacked or loses its cheapest item. }
program Satchel;
{$I ../port.inc}
const
  Columns = 8;
  Rows = 6;
  MaxItems = 20;
type
  TKind = (Potion, Arrows, Dagger, Sword, Shield, Armour, Staff, Gem);
  TKindInfo = record
    Wide, High, Stack, Price: byte;
  end;
  PItem = ^TItem;
  TItem = record
    Kind: TKind;
    Count, Area: byte;
    Next: PItem;
    Left, Top: byte;
  end;
const
  Info: array[TKind] of TKindInfo = (
    (Wide: 1; High: 1; Stack: 5; Price: 12), (Wide: 1; High: 2; Stack: 9; Price: 3),
    (Wide: 2; High: 1; Stack: 1; Price: 25), (Wide: 1; High: 3; Stack: 1; Price: 70),
    (Wide: 2; High: 2; Stack: 1; Price: 55), (Wide: 2; High: 3; Stack: 1; Price: 120),
    (Wide: 4; High: 1; Stack: 1; Price: 90), (Wide: 1; High: 1; Stack: 3; Price: 200));
var
  Pool: array[1..MaxItems] of TItem;
  Bag, Spare: PItem;
  Taken: array[0..Rows - 1, 0..Columns - 1] of boolean;
  Gold: word;

procedure Stamp(Item: PItem; Value: boolean);
var
  X, Y: byte;
begin
  with Item^ do
    for Y := Top to Top + Info[Kind].High - 1 do
      for X := Left to Left + Info[Kind].Wide - 1 do
        Taken[Y, X] := Value;
end;

function Place(Item: PItem): boolean;
var
  W, H, X, Y: byte;

  function Fits: boolean;
  var
    I, J: byte;
  begin
    for J := Y to Y + H - 1 do
      for I := X to X + W - 1 do
        if Taken[J, I] then exit(false);
    Result := true;
  end;

begin
  W := Info[Item^.Kind].Wide;
  H := Info[Item^.Kind].High;
  for Y := 0 to Rows - H do
    for X := 0 to Columns - W do
      if Fits then
      begin
        Item^.Left := X;
        Item^.Top := Y;
        Stamp(Item, true);
        exit(true);
      end;
  Result := false;
end;

{ The list stays in order of area, so that repacking places the large items first. }
procedure Link(Item: PItem);
var
  At: PItem;
begin
  if (Bag = nil) or (Bag^.Area <= Item^.Area) then
  begin
    Item^.Next := Bag;
    Bag := Item;
    exit;
  end;
  At := Bag;
  while (At^.Next <> nil) and (At^.Next^.Area > Item^.Area) do At := At^.Next;
  Item^.Next := At^.Next;
  At^.Next := Item;
end;

procedure SellCheapest;
var
  At, Before, Worst, BeforeWorst: PItem;
  Worth, Least: word;
begin
  Least := $FFFF;
  Worst := nil;
  BeforeWorst := nil;
  Before := nil;
  At := Bag;
  while At <> nil do
  begin
    Worth := Info[At^.Kind].Price * At^.Count div At^.Area;
    if Worth < Least then
    begin
      Least := Worth;
      Worst := At;
      BeforeWorst := Before;
    end;
    Before := At;
    At := At^.Next;
  end;
  inc(Gold, Info[Worst^.Kind].Price * Worst^.Count);
  if BeforeWorst = nil then Bag := Worst^.Next else BeforeWorst^.Next := Worst^.Next;
  Worst^.Next := Spare;
  Spare := Worst;
end;

function Repack: boolean;
var
  At: PItem;
begin
  FillChar(Taken, SizeOf(Taken), 0);
  At := Bag;
  while (At <> nil) and Place(At) do At := At^.Next;
  Result := At = nil;
end;

procedure PickUp(Loot: TKind);
var
  Item: PItem;
begin
  Item := Bag;
  while Item <> nil do
  begin
    if (Item^.Kind = Loot) and (Item^.Count < Info[Loot].Stack) then
    begin
      inc(Item^.Count);
      exit;
    end;
    Item := Item^.Next;
  end;
  Item := Spare;
  Spare := Item^.Next;
  Item^.Kind := Loot;
  Item^.Count := 1;
  Item^.Area := Info[Loot].Wide * Info[Loot].High;
  Link(Item);
  if Spare = nil then SellCheapest
  else if Place(Item) then exit;
  while not Repack do SellCheapest;
end;

var
  Turn: byte;
  Shown: PItem;
begin
  for Turn := 1 to MaxItems do
  begin
    Pool[Turn].Next := Spare;
    Spare := @Pool[Turn];
  end;
  for Turn := 1 to 34 do
  begin
    StartCount;
    PickUp(TKind(Rand and 7));
    StopCount;
    Shown := Bag;
    while Shown <> nil do
    begin
      Mix(Shown^.Top * Columns + Shown^.Left);
      Mix(Shown^.Count);
      Shown := Shown^.Next;
    end;
    MixWord(Gold);
  end;
  Finish;
end.
