
int main() {
    Field field = read_field(6, 12, '.');
    printf("%d\n", resolve(field, 4));
}
